"""The search over arrays."""
from dataclasses import replace

from workloads.model import GIB, GRUNDY, Contestant, Setup, Workload, at_most
from workloads.problems import written

MEMO = "C++ memo"
INNER_LETTER = [
    "game rules",
    "move w[] -> w[1..k] + w[k + 2..len(w)] for k in 1..len(w) - 2 if w[k] != w[k + 2]",
    "repeat until eof",
    'read word[2..22] of "a-z"',
    "put word",
    'answer "{value}" "0"',
    "end",
]


def words(count: int, length: int) -> str:
    """Each letter differs from the one before. The generator is exact in any awk."""
    draw = 'x = x * 16807 % 2147483647; c = (c + 1 + x % 25) % 26; printf "%c", 97 + c'
    word = f'for (i = 0; i < {length}; i++) {{ {draw} }}; print ""'
    return f"awk 'BEGIN {{ x = 1; for (n = 0; n < {count}; n++) {{ {word} }} }}'"


def workloads(setup: Setup) -> list[Workload]:
    length = 22 if setup.size >= GIB else 16
    return [
        Workload(
            "array-search",
            f"Values of words of {length} letters, with no equal neighbours",
            "problems",
            {"p.game": written(*INNER_LETTER), "in.txt": words(4, length)},
            [
                Contestant(GRUNDY, setup.eval("problem:p.game")),
                Contestant(MEMO, "word_memo <in.txt"),
            ],
            [at_most(2, MEMO), replace(at_most(1, MEMO), of_memory=True)],
            most_memory_bytes=0,
        )
    ]
