"""Usage: compare.py OLD_PROGRAM NEW_PROGRAM CORRECTIONS GROUP, in a scratch folder.

GROUP is `corrections`, or one of cases.GROUPS. Prints each difference that is not listed.
"""
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Iterator

import corrections
from cases import GROUPS, cases_of
from corrections import Correction, Cover
from programs import REFUSED, Outcome, run
from sample import Case, Release

SHOWN_PER_TOPIC = 2
SHOWN_NBYTES = 200


def faults_of_rows(old: Path, new: Path, rows: list[Correction]) -> Iterator[str]:
    for row in rows:
        for name, program, listed in (("release", old, row.release), ("now", new, row.now)):
            got = str(run(program, row.input))
            if got != listed:
                yield f"{row.why}: {name} is '{got}', but the table has '{listed}'"
        for cover in row.covers:
            if cover.group() not in GROUPS:
                yield f"{row.why}: {cover.topic} must begin with one of {', '.join(GROUPS)}"


def describe(topic: str, case: Case, before: Outcome, now: Outcome) -> str:
    nsame = len(os.path.commonprefix([before.output, now.output]))
    start = max(nsame - SHOWN_NBYTES // 4, 0)
    old, new = (Outcome(o.status, o.output[start : start + SHOWN_NBYTES]) for o in (before, now))
    place = f"\n  (output from byte {start})" if start else ""
    return f"{topic}\n  input:   {case.command}\n  release: {old}\n  now:     {new}{place}"


def faults_of_group(old: Path, new: Path, covers: list[Cover], group: str) -> Iterator[str]:
    def run_both(case: Case) -> tuple[Outcome, Outcome]:
        before = run(old, case.command)
        is_free = case.only_if_released and before.status == REFUSED
        return before, before if is_free else run(new, case.command)

    cases = cases_of(group, Release(old))
    unused = set(covers)
    ndifferent: Counter[str] = Counter()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for case, (before, now) in zip(cases, pool.map(run_both, cases)):
            topic = f"{group}/{case.topic}"
            if case.must_work and before.status != 0:
                yield f"{topic} compares nothing, since the release fails it: {case.command}"
            if before == now:
                continue
            excuses = {cover for cover in covers if cover.excuses(topic, before, now)}
            unused -= excuses
            if not excuses:
                ndifferent[topic] += 1
                if ndifferent[topic] <= SHOWN_PER_TOPIC:
                    yield describe(topic, case, before, now)
    for cover in unused:
        yield f"'covers: {cover.topic} {cover.change}' excuses no difference"
    print(f"{ndifferent.total()} of {len(cases)} cases differ without a listed correction")


def main(old_name: str, new_name: str, table: str, group: str) -> int:
    old, new = Path(old_name).absolute(), Path(new_name).absolute()
    if not old.is_file() or not new.is_file():
        sys.exit("a program is missing")  # PATH could otherwise supply an installed one
    rows = corrections.load(Path(table))
    if group == "corrections":
        faults = list(faults_of_rows(old, new, rows))
    else:
        covers = [cover for row in rows for cover in row.covers if cover.group() == group]
        faults = list(faults_of_group(old, new, covers, group))
    print("\n".join(faults))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
