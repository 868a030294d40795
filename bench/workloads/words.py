"""Problem files that read words and trees."""
from dataclasses import replace

from workloads.model import GRUNDY, Contestant, Setup, Workload, at_most
from workloads.problems import SCANF, written

VALIDATE, TENTH = "grundy validate", "grundy, a tenth of the vertices"
QUESTIONS = {
    "count": ("UD", f"sum([c == {ord('U')} for c in w]) % 2"),
    "compare": ("UD", "w == reverse(w)"),
    "letters": ("a-z", "[sum([c == x for c in w]) for x in set(w)]"),
}


def random_words(setup: Setup, letters: str, longest: int) -> str:
    """A few mebibytes of them, over and over."""
    script = (
        "import random, sys; random.seed(1); "
        f"longest = min({longest}, {setup.size}); size = min({setup.size}, 4 << 20); "
        f'word = lambda: "".join(random.choices("{letters}", k=random.randint(1, longest))); '
        'text = "".join(word() + "\\n" for _ in range(2 * size // (longest + 3) + 1)); '
        f"sys.stdout.writelines([text] * max({setup.size} // len(text), 1))"
    )
    return f"python3 -c '{script}'"


def words(setup: Setup, question: str, longest: int, has_targets: bool = True) -> Workload:
    alphabet, heaps = QUESTIONS[question]
    letters = "abcdefghijklmnopqrstuvwxyz" if alphabet == "a-z" else alphabet
    body = [f'read w[1..{longest}] of "{alphabet}"', f"put {heaps}", 'answer "first" "second"']
    inputs = {
        "in.txt": random_words(setup, letters, longest),
        "p.game": written("game nim", "repeat until eof", *body, "end"),
    }
    contestants = [
        Contestant(GRUNDY, setup.eval("problem:p.game")),
        Contestant(VALIDATE, f"grundy validate problem:p.game in.txt -j {setup.threads}", ""),
        Contestant(SCANF, f"words_scanf {question} <in.txt"),
    ]
    targets = [at_most(1, SCANF), at_most(1, SCANF, VALIDATE)] if has_targets else []
    title = f"Words of up to {longest:,} letters: {question}"
    workload = Workload(
        f"words-{question}-{longest}", title, "problems", inputs, contestants, targets
    )
    return replace(workload, most_memory_bytes=0) if longest > 10**5 else workload


def tree(count: int, parent: str) -> str:
    edges = f"for (i = 2; i <= {count}; i++) print i, {parent}"
    return f"awk 'BEGIN {{ srand(1); print {count}; {edges}; print 1 }}'"


def trees(setup: Setup, shape: str, parent: str) -> Workload:
    """Ten times the vertices may take twice as long each, since they leave the cache."""
    count = setup.scaled(2_000_000, 2000)
    inputs = {"in.txt": tree(count, parent), "tenth.txt": tree(count // 10, parent)}
    inputs["p.game"] = written(
        "read n in 2..2e6",
        "read n - 1 rows tree: u in 1..n, v in 1..n",
        "read top in 1..n",
        "game graph 0..n",
        "edge parents(u, v, top), [i for i in 1..n]",
        "put top",
        'answer "first" "second"',
    )
    game = "problem:p.game"
    contestants = [
        Contestant(GRUNDY, setup.eval(game)),
        Contestant(TENTH, setup.eval(game, file="tenth.txt"), "", reads="tenth.txt"),
    ]
    title = f"A game on a tree of {count:,} vertices: {shape}"
    targets = [at_most(20, TENTH)]
    return Workload(
        f"tree-{shape}", title, "problems", inputs, contestants, targets, most_memory_bytes=0
    )


def workloads(setup: Setup) -> list[Workload]:
    return [
        *(words(setup, kind, most) for kind in ("count", "compare") for most in (20, 200, 10**6)),
        words(setup.shrunk(16), "letters", 10**4, has_targets=False),
        trees(setup, "path", "i - 1"),
        trees(setup, "random", "1 + int(rand() * (i - 1))"),
    ]
