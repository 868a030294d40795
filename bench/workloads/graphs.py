"""Tokens on graphs."""
from workloads.model import GRAPH, GRUNDY, Contestant, Setup, Workload, at_least

RECURSION = "scanf and recursion"


def one_graph(setup: Setup) -> Workload:
    """`graph:` gets the judge's edges and tokens. Values make a sharper check than outcomes."""
    nedges = setup.scaled(10**7, 1000)
    sizes = f"--vertices {nedges // 10} --edges {nedges} --heaps {nedges // 100}"
    inputs = {
        "in.txt": f"grundy gen judge:dag {sizes}",
        "edges.txt": "tail -n +2 in.txt | head -n -1; tail -n 1 in.txt | tr ' ' '\\n'",
        "tokens.txt": "tail -n 1 in.txt",
    }
    graph = setup.eval("graph:edges.txt", "--layout lines --print grundy", "tokens.txt")
    contestants = [
        Contestant(GRUNDY, setup.eval("judge:dag", "--print grundy")),
        Contestant(GRAPH, graph, reads="edges.txt"),
        Contestant(RECURSION, "dag_naive <in.txt"),
    ]
    return Workload(
        "dag",
        f"A graph of {nedges // 10:,} vertices and {nedges:,} edges, as judge:dag and graph:",
        "games",
        inputs,
        contestants,
        [at_least(10, RECURSION), at_least(10, RECURSION, GRAPH)],
        weight=3,
        most_memory_bytes=0,
    )


def many_graphs(setup: Setup) -> Workload:
    cases = f"judge:chess-game --cases {setup.scaled(1000, 2)} --vertices 1000 --edges 10000"
    return Workload(
        "chess-game",
        "judge:chess-game, many cases",
        "games",
        {"in.txt": setup.shrunk(8).gen(cases)},
        setup.checked("judge:chess-game"),
        weight=2,
    )


def workloads(setup: Setup) -> list[Workload]:
    return [one_graph(setup), many_graphs(setup)]
