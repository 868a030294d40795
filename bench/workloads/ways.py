"""Misère play, draws and the classic games."""
from workloads import heaps
from workloads.model import CONTEST, GRUNDY, SET_NIM
from workloads.model import Contestant, Setup, Workload, at_least, at_most, duel

SET, ACYCLIC = "grundy, Set-Nim", "grundy, acyclic"


def on_heaps(setup: Setup) -> Workload:
    """Each game answers its own question about one file."""
    likes = {
        "nim --misere": GRUNDY,
        "staircase": GRUNDY,
        "lasker": GRUNDY,
        f"{SET_NIM} --misere": SET,
        "sub:30..1000": SET,
    }
    names = {game: f"grundy, {game.replace(SET_NIM, 'Set-Nim')}" for game in likes}
    games = {GRUNDY: "nim", SET: SET_NIM} | {names[game]: game for game in likes}
    return Workload(
        "ways-heaps",
        "Other games on 1 to 100 heaps up to 10,000",
        "games",
        heaps.inputs(setup),
        [Contestant(name, setup.eval(game, "--layout lines"), "") for name, game in games.items()],
        [at_most(1.3, like, names[game]) for game, like in likes.items()],
        weight=4,
    )


def classic(setup: Setup, game: str, layout: str) -> Workload:
    return duel(
        f"ways-{game.split(':')[0]}",
        f"{game}, numbers of 1 to 18 digits",
        {"in.txt": setup.gen(f"{game} --digits 1..18 --layout {layout}")},
        setup.eval(game, f"--layout {layout}"),
        f"classic_contest {game} <in.txt",
        at_least(4, CONTEST),
    )


def draws(setup: Setup) -> Workload:
    nvertices = setup.scaled(10**6, 1000)
    sizes = f"--vertices {nvertices} --edges {4 * nvertices} --heaps 1"
    pairs = f"wythoff --values 1..{nvertices} --queries {4 * nvertices} --layout lines"
    inputs = {
        "in.txt": f"grundy gen {pairs}",
        "acyclic.txt": f"grundy gen judge:dag {sizes} | tail -n +2 | head -n -1",
        "token.txt": "head -n 1 in.txt | cut -d ' ' -f 1",
        "start.txt": "head -n 1 acyclic.txt | cut -d ' ' -f 1",
    }
    contestants = [
        Contestant(GRUNDY, setup.eval("graph:in.txt", "--draws --layout lines", "token.txt"), ""),
        Contestant(ACYCLIC, setup.eval("graph:acyclic.txt", "--layout lines", "start.txt"), ""),
    ]
    return Workload(
        "ways-draws",
        f"--draws on a random graph of {nvertices:,} vertices and {4 * nvertices:,} edges",
        "games",
        inputs,
        contestants,
        [at_most(10, ACYCLIC)],
        most_memory_bytes=0,
    )


def workloads(setup: Setup) -> list[Workload]:
    part = setup.shrunk(4)
    pairs = [classic(part, game, "t-lines") for game in ("wythoff", "euclid", "fibonacci-nim")]
    return [on_heaps(setup), *pairs, classic(part, "moore:2", "t-counted"), draws(setup)]
