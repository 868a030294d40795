"""Tables whose options slide along lines."""
import shlex

from workloads.formulas import LINES, WYTHOFF
from workloads.model import GRUNDY, Contestant, Setup, Workload, at_most

LOOP = "sliding loop"


def table(key: str, title: str, query: str, games: dict[str, str], bound: float) -> Workload:
    contestants = [
        Contestant(name, f"grundy eval {shlex.quote(game)} in.txt --layout lines --print grundy")
        for name, game in games.items()
    ]
    contestants.append(Contestant(LOOP, f"sliding {key} {query.split()[0]}"))
    targets = [at_most(bound, LOOP, name) for name in games]
    inputs = {"in.txt": f"echo {query}"}
    return Workload(
        f"slide-{key}", title, "problems", inputs, contestants, targets, most_memory_bytes=0
    )


def workloads(setup: Setup) -> list[Workload]:
    side, last = setup.scaled(2500, 100), setup.scaled(10**7, 10**4)
    wythoff = {GRUNDY: "wythoff", LINES: WYTHOFF}
    half = {GRUNDY: "move x -> x - i for i in 1..x / 2"}
    return [
        table("wythoff", f"Wythoff's values to ({side}, {side})", f"{side} {side}", wythoff, 3),
        table("half", f"Take at most half, values to {last:,}", str(last), half, 5),
    ]
