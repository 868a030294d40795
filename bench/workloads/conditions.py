"""Other ways in and out, other states of the machine, and making files."""
from workloads import heaps, wand
from workloads.model import CLEAN_UP, FREAD, GRUNDY, MOVES, ONE_THREAD, SET_NIM, VALUES
from workloads.model import Contestant, Setup, Workload, at_most


def modes(setup: Setup, key: str, title: str, game: str, inputs: dict[str, str]) -> Workload:
    contestants = [
        Contestant(GRUNDY, setup.eval(game)),
        Contestant("grundy, from a pipe", "cat in.txt | " + setup.eval(game, file="-")),
    ]
    for mode, name in (("grundy", VALUES), ("move", MOVES)):
        contestants.append(Contestant(name, setup.eval(game, f"--print {mode}"), mode))
        check = setup.eval(game, f"--print {mode} --solver table --kernel scalar")
        contestants.append(Contestant(f"{name}, plain table", check, mode, timed=False))
    title, targets = f"{title}, other ways in and out", [at_most(2, VALUES, MOVES)]
    return Workload(key, title, "conditions", inputs, contestants, targets, weight=2)


def wand_modes(setup: Setup) -> Workload:
    return modes(setup, "wand-modes", "Wand, counters 0..14", "wand", wand.inputs(setup, "small"))


def set_modes(setup: Setup) -> Workload:
    return modes(setup, "set-modes", "Set-Nim", f"{SET_NIM} --layout lines", heaps.inputs(setup))


def busy(setup: Setup) -> Workload:
    return Workload(
        "busy",
        "Wand, 1 to 18 digits, beside a busy process",
        "conditions",
        wand.inputs(setup, "18"),
        [
            Contestant(GRUNDY, setup.eval("wand")),
            Contestant(ONE_THREAD, setup.eval("wand", "-j 1")),
        ],
        [at_most(1.3, ONE_THREAD)],
        beside="while :; do :; done",
    )


def cold(setup: Setup) -> Workload:
    contestants = [
        Contestant(GRUNDY, setup.eval("wand")),
        Contestant(FREAD, setup.eval("wand", "--reader fread")),
        setup.floor(),
    ]
    return Workload(
        "cold",
        "Wand, 1 to 18 digits, cold cache",
        "conditions",
        wand.inputs(setup, "18"),
        contestants,
        prepare="dd if=in.txt iflag=nocache count=0 status=none",
    )


def writing(setup: Setup, kind: str) -> Workload:
    inputs = wand.inputs(setup, kind)
    contestants = [
        Contestant(GRUNDY, f"{inputs['in.txt']} -j {setup.threads} -o out.txt", writes="out.txt"),
        Contestant("cp", "cp --reflink=never in.txt out.txt", writes="out.txt"),
    ]
    title = f"gen wand, {wand.NUMBERS[kind][0]}"
    return Workload(f"gen-{kind}", title, "gen", inputs, contestants, prepare=CLEAN_UP)


def workloads(setup: Setup) -> list[Workload]:
    printing = [wand_modes(setup), set_modes(setup)]
    making = [writing(setup.shrunk(8), kind) for kind in wand.NUMBERS]
    return [*printing, busy(setup), cold(setup.shrunk(4)), *making]
