"""Tables, sieves and proofs, where the input is small and the work is not."""
from dataclasses import replace

from workloads.model import AMOUNTS, GRUNDY, ONE_THREAD, SET, SET_NIM
from workloads.model import Contestant, Setup, Workload, at_least, duel

PLAIN_LOOP, RARE, SIEVE = "plain loop", "scalar rare-value solver", "plain bit sieve"


def table(setup: Setup, key: str, title: str, game: str, heap: int) -> Workload:
    command = f"grundy table {game} --from {heap} --to {heap} --max-heap {heap} -j"
    contestants = [
        Contestant(GRUNDY, f"{command} {setup.threads}"),
        Contestant(ONE_THREAD, f"{command} 1"),
    ]
    return Workload(key, f"{title}, table to heap {heap:,}", "tables", {}, contestants)


def set_nim(setup: Setup) -> Workload:
    heap = setup.scaled(10**7, 10**4)
    workload = table(setup, "set-table", "Set-Nim, 100 amounts", SET_NIM, heap)
    workload.contestants.append(Contestant(PLAIN_LOOP, f"set_table {SET} {heap}"))
    targets = [at_least(15, PLAIN_LOOP), at_least(1.2, ONE_THREAD)]
    return replace(workload, inputs={"amounts.txt": AMOUNTS}, targets=targets, weight=2)


def octal(setup: Setup, game: str, title: str) -> list[Workload]:
    """The slow baseline gets a shorter table."""
    whole = table(setup, game, title, game, setup.scaled(10**6, 10**4))
    whole.contestants[1].timed = False
    heap = setup.scaled(250_000, 10**4)
    part = table(setup, f"{game}-slow", title, game, heap)
    part.contestants.append(Contestant(RARE, f"octal_rare {game} {heap}"))
    return [whole, replace(part, targets=[at_least(5, RARE)])]


def without_rare_values(setup: Setup) -> Workload:
    workload = table(
        setup, "octal-007", "Octal 0.007", "octal:0.007", setup.scaled(10**5, 10**4)
    )
    workload.contestants[1].timed = False
    return workload


def squares(setup: Setup) -> Workload:
    heap = setup.scaled(4 * 10**7, 10**4)
    return duel(
        "squares",
        f"sub:squares, outcomes of lone heaps up to {heap:,}",
        {"in.txt": f"grundy gen nim --heaps 1 --values 0..{heap} --queries {heap // 400}"},
        setup.eval("sub:squares", "--layout lines"),
        f"squares_sieve {heap} <in.txt",
        at_least(1.5, SIEVE),
        "tables",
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
    return Workload("proof", title, "tables", {}, contestants, targets, weight=0.5)


def no_proof(setup: Setup) -> Workload:
    heap = setup.scaled(2000, 300)
    command = f"grundy period vector:rules/diagonal.txt --max-heap {heap}; [ $? = 1 ]"
    title = f"A vector game's search that fails, to {heap:,}"
    return Workload("no-proof", title, "tables", {}, [Contestant(GRUNDY, command, group="")])


def workloads(setup: Setup) -> list[Workload]:
    made = [
        set_nim(setup),
        squares(setup),
        *octal(setup, "officers", "Officers"),
        *octal(setup, "grundys-game", "Grundy's game"),
        without_rare_values(setup),
        proof(),
        no_proof(setup),
    ]
    return [replace(workload, most_memory_bytes=0) for workload in made]
