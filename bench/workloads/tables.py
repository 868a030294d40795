"""Tables, sieves and proofs, where the input is small and the work is not."""
from dataclasses import replace

from workloads.model import AMOUNTS, GIB, GRUNDY, ONE_THREAD, SET, SET_NIM
from workloads.model import Contestant, Setup, Workload, at_least

PLAIN_LOOP, RARE, SIEVE = "plain loop", "scalar rare-value solver", "plain bit sieve"


def table(setup: Setup, key: str, title: str, game: str, heap: int, rival: Contestant) -> Workload:
    command = f"grundy table {game} --from {heap} --to {heap} --max-heap {heap} -j"
    contestants = [
        Contestant(GRUNDY, f"{command} {setup.threads}"),
        Contestant(ONE_THREAD, f"{command} 1"),
        replace(rival, command=f"{rival.command} {heap}"),
    ]
    return Workload(key, f"{title}, table to heap {heap:,}", "tables", {}, contestants)


def set_nim(setup: Setup) -> Workload:
    heap, rival = setup.scaled(10**7, 10**4), Contestant(PLAIN_LOOP, f"set_table {SET}")
    workload = table(setup, "set-table", "Set-Nim, 100 amounts", SET_NIM, heap, rival)
    targets = [at_least(15, PLAIN_LOOP)]
    return replace(workload, inputs={"amounts.txt": AMOUNTS}, targets=targets, patience=12)


def octal(setup: Setup, game: str, title: str, most_heap: int) -> Workload:
    rival = Contestant(RARE, f"octal_rare {game}")
    workload = table(setup, game, title, game, setup.scaled(most_heap, 10**4), rival)
    del workload.contestants[1]
    return replace(workload, targets=[at_least(5, RARE)])


def squares(setup: Setup) -> Workload:
    heap = setup.scaled(4 * 10**7, 10**4)
    contestants = [
        Contestant(GRUNDY, setup.eval("sub:squares", "--layout lines")),
        Contestant(SIEVE, f"squares_sieve {heap} <in.txt"),
    ]
    return Workload(
        "squares",
        f"sub:squares, outcomes of lone heaps up to {heap:,}",
        "tables",
        {"in.txt": f"grundy gen nim --heaps 1 --values 0..{heap} --queries {heap // 400}"},
        contestants,
        [at_least(1.5, SIEVE)],
        patience=15,
    )


def proof() -> Workload:
    commands = {
        GRUNDY: "grundy period vector:rules/wand.txt",
        "grundy's plain table": "grundy solve wand 14 14 14 14 --solver table",
        "the naive solver's table": "wand_naive <<END\n0\nEND",
    }
    contestants = [Contestant(name, command, group="") for name, command in commands.items()]
    targets = [at_least(1, contestant.name) for contestant in contestants[1:]]
    title = "The wand's proof from its rule file"
    return Workload("proof", title, "tables", {}, contestants, targets, patience=2)


def no_proof(setup: Setup) -> Workload:
    budget = "" if setup.size >= GIB else " --max-heap 300"
    command = f"grundy period vector:rules/diagonal.txt{budget}; [ $? = 1 ]"
    title = "A vector game's search that fails"
    return Workload("no-proof", title, "tables", {}, [Contestant(GRUNDY, command, group="")])


def workloads(setup: Setup) -> list[Workload]:
    made = [
        set_nim(setup),
        squares(setup),
        octal(setup, "officers", "Officers", 10**6),
        octal(setup, "grundys-game", "Grundy's game", 10**6),
        proof(),
        no_proof(setup),
    ]
    return [replace(workload, most_memory_bytes=0) for workload in made]
