"""Reads corrections.txt, which explains its own form."""
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Callable

from programs import REFUSED, Outcome

CHANGES: dict[str, Callable[[Outcome, Outcome], bool]] = {
    "accepted": lambda old, new: (old.status, new.status) == (REFUSED, 0)
    and new.output.startswith(old.output),
    "refused": lambda old, new: old.status != REFUSED and new.status == REFUSED,
    "spacing": lambda old, new: old.status == new.status
    and old.output.split() == new.output.split(),
    "anything": lambda old, new: True,
}
FIELDS = ["why", "input", "release", "now"]


@dataclass(frozen=True)
class Cover:
    topic: str
    change: str

    def group(self) -> str:
        return self.topic.partition("/")[0]

    def excuses(self, topic: str, old: Outcome, new: Outcome) -> bool:
        return fnmatchcase(topic, self.topic) and CHANGES[self.change](old, new)


@dataclass
class Correction:
    why: str
    input: str
    release: str
    now: str
    covers: list[Cover]


def parse_row(lines: list[str]) -> Correction:
    names = [line.partition(":")[0] for line in lines]
    values = [line.partition(":")[2].strip() for line in lines]
    if names[:4] != FIELDS or set(names[4:]) - {"covers"}:
        raise ValueError(f"{lines[0]}: a row has {', '.join(FIELDS)}, then any covers")
    why, command, release, now, *covers = values
    if release == now:
        raise ValueError(f"{why}: release and now are the same")
    row = Correction(why, command, release, now, [])
    for topic, _, change in (cover.rpartition(" ") for cover in covers):
        if change not in CHANGES:
            raise ValueError(f"{why}: covers must end in one of {', '.join(CHANGES)}")
        row.covers.append(Cover(topic.strip(), change))
    return row


def load(path: Path) -> list[Correction]:
    rows = [
        [line for line in block.split("\n") if line and not line.startswith("#")]
        for block in path.read_text(encoding="utf-8").split("\n\n")
    ]
    return [parse_row(lines) for lines in rows if lines]
