"""Untidy and damaged files. Each form is a topic, so that a correction can name just that one."""
from random import Random
from typing import Callable, Iterator

from sample import JUDGES, PRINTS, Case, Release, printf

Form = Callable[[str], str]

# Text has a character for each byte, as `printf` wants it.
WHOLE_FILE: dict[str, Form] = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "mixed-line-ends": lambda text: text.replace("\n", "\r\n", 2),
    "no-last-line-end": lambda text: text[:-1],
    "byte-order-mark": lambda text: "\xef\xbb\xbf" + text,
    "end-mark": lambda text: text + "\x1a",
    "tabs": lambda text: text.replace(" ", "\t"),
    "blanks": lambda text: text.replace(" ", " \t ").replace("\n", " \n  "),
    "empty-lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "one-line": lambda text: text.replace("\n", " "),
    "line-per-number": lambda text: text.replace(" ", "\n"),
    "commas": lambda text: text.replace(" ", ","),
    "commas-and-blanks": lambda text: text.replace(" ", ", "),
    "semicolons": lambda text: text.replace(" ", ";"),
    "last-comma": lambda text: text.replace(" ", ",").replace("\n", ",\n"),
    "padding": lambda text: text.replace(" ", ",").replace("\n", ",,,\n"),
    "empty-rows": lambda text: text.replace(" ", ",") + ",,,\n",
    "mixed-separators": lambda text: text.replace(" ", ",", 1),
    "full-width-commas": lambda text: text.replace(" ", "\xef\xbc\x8c"),
    "no-break-spaces": lambda text: text.replace(" ", "\xc2\xa0"),
    "comment-lines": lambda text: "# top\n" + text.replace("\n", "\n# 1 2\n", 2),
    "comment-after-numbers": lambda text: text[:-1] + " # why\n",
    "percent-comment": lambda text: "% top\n" + text,
    "latin-1-comment": lambda text: "# caf\xe9\n" + text,
    "title": lambda text: "My games\n" + text,
    "title-utf-8": lambda text: "Gr\xc3\xb6\xc3\x9fe\n" + text,
    "title-latin-1": lambda text: "Gr\xf6\xdfe\n" + text,
    "title-five-lines": lambda text: "Title\n" * 5 + text,
    "title-six-lines": lambda text: "Title\n" * 6 + text,
    "title-with-numbers": lambda text: "NA 1 2 3\n" + text,
    "header": lambda text: "a,b,c,d\n" + text.replace(" ", ","),
    "header-quoted": lambda text: '"a","b","c","d"\n' + text.replace(" ", ","),
    "header-id": lambda text: "id,a,b,c\n" + text.replace(" ", ","),
    "header-reordered": lambda text: "d,c,b,a\n" + text.replace(" ", ","),
    "empty": lambda text: "",
    "cut-short": lambda text: text[: len(text) * 2 // 3],
    "twice": lambda text: text + text,
    "last-zero": lambda text: text + "0\n",
    "text-at-end": lambda text: text + "end\n",
    "utf-16": lambda text: text.encode("utf-16").decode("latin-1"),
    "gzip": lambda text: "\x1f\x8b\x08\0" + text,
}
ONE_NUMBER = {
    "zeros": "000{}",
    "many-zeros": "0" * 70 + "{}",
    "plus": "+{}",
    "quoted": '"{}"',
    "open-quote": '"{}',
    "minus": "-{}",
    "whole-decimal": "{}.0",
    "whole-exponent": "{}e+00",
    "fraction": "{}.5",
    "rounded": "1.23457e+06",
    "thousands": "{},000",
    "hexadecimal": "0x{}",
    "letter": "{}x",
    "brackets": "[{}]",
    "error-value": "#N/A",
    "missing-value": "NaN",
    "nul": "{}\0",
    "bad-byte": "{}\xff",
    "lost-number": "",
    "extra-number": "{} 1",
}
QUERY_FILES = [
    ("wand", "5 0 3 14\n1 2 3 4\n0 0 0 4\n77 12345678901234567890123 9 2\n"),
    ("wand --print move", "3\n5 0 3 14\n1 2 3 4\n9 8 7 6\n"),
    ("nim --print grundy", "7 5 3 9\n4 4 1 1\n12 8 6 30\n"),
    ("sub:2,5 --layout t-lines --print grundy", "3\n7 2 9 4\n2 2\n100 41 6\n"),
    ("kayles --layout counted --print grundy", "3\n7 2 9\n2\n5 5\n1\n80\n"),
    ("nim --layout t-counted", "2\n3\n1 2 3\n2\n4 5\n"),
]
FIRST_LINES = [
    "5",
    "3 1 2 3",
    "1,000",
    "1,500 7",
    "1,,2",
    ",1,2",
    "0",
    "0 0",
    "2\n1\n2\n3\n4\n" * 2,
]
RULE_FILES = [
    ("sub:@rules", "--to 40", "2 5 7\n11 13\n"),
    ("graph:rules", "", "1 2\n1 3\n2 4\n3 4\n4 9\n"),
    ("vector:rules", "--to 5", "-2 0\n1 -1\n0 -3\n"),
]
ODD_RULES = {
    "sub:@rules": {
        "ranges": "1..3 9\n",
        "repeats": "5 2 2\n",
        "zero": "0 1\n",
        "count-first": "2 4 7\n",
        "falling-range": "5..2\n",
    },
    "graph:rules": {
        "lone-vertex": "1 2\n5\n",
        "repeats": "1 2\n1 2\n",
        "cycle": "1 2\n2 1\n",
        "loop": "1 1\n",
        "counts-first": "3 2\n0 1\n1 2\n",
        "large-vertex": f"{2**64 - 1} 0\n",
        "three-numbers": "1 2 3\n",
        "from-to": "from,to\n1,2\n",
        "to-from": "to,from\n1,2\n",
    },
    "vector:rules": {
        "one-counter": "-1\n-4\n",
        "endless": "1 -1\n-1 1\n",
        "no-change": "0 0\n",
        "ragged": "-1 0\n-1\n",
        "nine-counters": "-1" + " 0" * 8 + "\n",
        "large-change": "-1000001 0\n",
    },
}
GAME_TEXTS = """sub:1 sub:5,2,2 sub:1..3,7 sub:2..2 sub: sub:0 sub:3..1 sub:1,,2 sub:x sub:-1
sub:18446744073709551615 sub:18446744073709551616 sub:@absent graph:absent vector:absent graph:
octal:.77 octal:0.770 octal:4.07 octal:4. octal:0.8 octal:1.7 octal:0. octal: nim:3 NIM chess
judge:none""".split()


def variants(random: Random, text: str) -> Iterator[tuple[str, str]]:
    for name, form in WHOLE_FILE.items():
        yield name, form(text)
    for name, pattern in ONE_NUMBER.items():
        rows = [line.split() for line in text.splitlines()]
        row = random.choice([row for row in rows[1:] if row])
        i = random.randrange(len(row))
        row[i] = pattern.format(row[i])
        yield name, "".join(" ".join(row) + "\n" for row in rows)


def query_files(random: Random, release: Release) -> Iterator[Case]:
    for arguments, clean in QUERY_FILES:
        for name, text in variants(random, clean):
            way = random.choice(["|", ">in; <in"])
            command = f"{printf(text)} {way} grundy eval {arguments}"
            yield Case(name, command, must_work=name == "clean")
    for line in FIRST_LINES:
        for game in ("nim", "wand", "nim --layout lines", "nim --layout counted"):
            yield Case("first-line", f"{printf(line)} | grundy eval {game}")
    for number in (2**63, 2**64 - 1, 2**64, 10**30):
        for arguments in ("nim --layout lines", "sub:2,5 --layout lines", "nim --layout counted"):
            yield Case("large-number", f"echo {number} 1 | grundy eval {arguments} --print move")
    yield from (Case("no-file", f"grundy eval wand {path}") for path in ("absent", "data/"))


def judge_files(random: Random, release: Release) -> Iterator[Case]:
    small = ["--set-size 3", "--set-size 3 --queries 3 --cases 2", "--vertices 5"]
    for judge, options in zip(JUDGES, [*small, "--vertices 5 --queries 3 --cases 2"]):
        clean = release.output(f"grundy gen {judge} {options} --heaps 2..3").decode()
        for name, text in variants(random, clean):
            command = f"{printf(text)} | grundy eval {judge}"
            yield Case(f"{name}/{judge}", command, must_work=name == "clean")
        for seed in range(8):
            path = release.file(f"grundy gen {judge} --losing 0.5 --seed {seed}")
            yield Case(judge, f"grundy eval {judge} {path}", must_work=True)
        for options in (*(f"--print {mode}" for mode in PRINTS), "--words a,b", "--layout lines"):
            yield Case(f"options/{judge}", f"grundy eval {judge} {path} {options}")
        path = release.file(f"grundy gen {judge} --heaps 100000")
        for way in ("-j 1", "-j 3", "--reader fread"):
            yield Case(f"large/{judge}", f"grundy eval {judge} {path} {way}", must_work=True)


def rule_files(random: Random, release: Release) -> Iterator[Case]:
    for game, options, clean in RULE_FILES:
        for name, text in [*variants(random, clean), *ODD_RULES[game].items()]:
            command = f"{printf(text)} >rules; grundy table {game} {options}"
            yield Case(f"{name}/{game.partition(':')[0]}", command, must_work=name == "clean")
    for game in GAME_TEXTS:
        yield Case(f"text/{game}", f"grundy solve {game} 12 7")
    for _ in range(30):
        # The first counter never grows, and the second only when the first shrinks, so play ends.
        moves = [f"-{random.randint(1, 3)} {random.randint(-3, 2)}\n" for _ in range(2)]
        rules = printf("".join(moves) + f"0 -{random.randint(1, 4)}\n")
        commands = "grundy table vector:rules --to 8 && grundy period vector:rules --max-heap 60"
        yield Case("random/vector", f"{rules} >rules; {commands}")
        edges = [sorted(random.sample(range(12), 2)) for _ in range(20)]
        rules = printf("".join(f"{a} {b}\n" for a, b in edges))
        command = f"{rules} >rules; grundy table graph:rules --print move"
        yield Case("random/graph", command, must_work=True)
