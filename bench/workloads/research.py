"""Misère quotients, surveys, saved tables, and arrays from Python."""
from dataclasses import replace

from workloads import heaps
from workloads.model import AMOUNTS, ONE_THREAD, Setup, Workload, at_least, at_most, duel

OFFICERS, NORMAL = "grundy, Officers' table", "grundy, normal play"
READING, NUMPY = "reading the file", "numpy"
ARRAYS = "solve-many"
PYTHON = "/usr/bin/python3"  # the one that has the system's numpy


def top_row(game: str, heap: int) -> str:
    return f"grundy table {game} --from {heap} --to {heap} --max-heap {heap}"


def quotient(setup: Setup) -> Workload:
    heap = setup.scaled(10**6, 10**4)
    return duel(
        "quotient",
        f"The misère quotient of Kayles, against Officers to {heap:,}",
        {},
        "grundy period kayles --misere",
        f"{top_row('officers', heap)} -j {setup.threads}",
        at_most(1, OFFICERS),
        "tables",
        agree=False,
    )


def misere_sums(setup: Setup) -> Workload:
    return duel(
        "misere-kayles",
        "Misère Kayles, 1 to 100 heaps up to 10,000",
        heaps.inputs(setup),
        setup.eval("kayles", "--layout lines --misere"),
        setup.eval("kayles", "--layout lines"),
        at_most(2, NORMAL),
        agree=False,
    )


def survey(setup: Setup) -> Workload:
    top = setup.scaled(100, 12)
    loops = "".join(f"for ({v} = {u} + 1; {v} <= {top}; {v}++) " for u, v in zip("0ab", "abc"))
    command = "grundy period --games games.txt --format csv -j"
    return duel(
        "survey",
        f"The periods of all three-element sets up to {top}",
        {"games.txt": f"""awk 'BEGIN {{ {loops}print "sub:" a "," b "," c }}'"""},
        f"{command} {setup.threads}",
        f"{command} 1",
        at_least(1.7, ONE_THREAD),
        "tables",
    )


def saved_table(setup: Setup) -> Workload:
    heap = setup.scaled(10**7, 10**4)
    query = f"{top_row('octal:0.354', heap)} --cache cache"
    workload = duel(
        "saved-table",
        f"A query from a saved table of {heap:,} heaps",
        {"made.txt": query},
        query,
        "cat cache/*.table >/dev/null",
        at_most(3, READING),
        "tables",
        agree=False,
    )
    return replace(workload, weight=0.5)


def arrays(setup: Setup) -> Workload:
    nrows = setup.scaled(10**7, 1000)
    rows = f"numpy.random.default_rng(1).integers(0, 10001, ({nrows}, 10))"
    script = f"OMP_NUM_THREADS={setup.threads} {PYTHON} -B python/solve_many.py"
    return duel(
        ARRAYS,
        f"Python's solve_many on {nrows:,} rows of 10 heaps, ten times",
        {
            "amounts.txt": AMOUNTS,
            "in.npy": f"{PYTHON} -c 'import numpy, sys; numpy.save(sys.stdout.buffer, {rows})'",
        },
        f"{script} grundy in.npy",
        f"{script} numpy in.npy",
        at_least(2.5, NUMPY),
    )


def workloads(setup: Setup) -> list[Workload]:
    unbounded = [quotient(setup), survey(setup), saved_table(setup), arrays(setup)]
    return [misere_sums(setup), *(replace(w, most_memory_bytes=0) for w in unbounded)]
