"""Each command on well-formed query files."""
from random import Random
from typing import Iterator

from sample import CHESSBOARD, GAMES, GRAPH, JUDGES, PRINTS, TWO_PILES, WAND_FILE
from sample import Case, Release, family_of, has_counters, layouts_of, printf

# Files of many chunks, for the parallel path and the kernels.
LARGE = [
    ("wand", "t-lines", "--values 0..14"),
    ("wand", "lines", "--digits 1..18 --crlf"),
    ("wand", "t-flow", "--digits 1..10000"),
    (TWO_PILES, "t-lines", "--digits 1..25"),
    ("nim", "counted", "--digits 1..18"),
    ("sub:2,5", "lines", "--digits 1..3000"),
    ("sub:1,6,14", "t-counted", "--heaps 0..100"),
    ("kayles", "t-lines", "--digits 1..100"),
    (GRAPH, "lines", ""),
]
WAYS = ["-j 1", "-j 3 --reader fread", "-j 2 --reader mmap", "-j 2 --kernel scalar"]


def evaluations(random: Random, release: Release) -> Iterator[Case]:
    for game, numbers in GAMES.items():
        topic = family_of(game)
        for layout in layouts_of(game):
            shape = f"{game} --layout {layout}"
            path = release.file(f"grundy gen {shape} {numbers} --queries 200 --losing 0.3")
            for mode in PRINTS:
                command = f"grundy eval {shape} {path} --print {mode} {random.choice(WAYS)}"
                yield Case(topic, command, must_work=True)
            yield Case(f"{topic}/no-layout", f"grundy eval {game} <{path}")
        yield Case(topic, f"cat {path} | grundy eval {shape} --words Yes,No", must_work=True)
        yield Case(topic, f"grundy eval {shape} {path} - {path} --print count <{path}")
        yield Case(topic, f"grundy eval {shape} {path} -o out --stats && cat out", must_work=True)
        small = "" if game == GRAPH else "--values 0..9"
        path = release.file(f"grundy gen {shape} {small} --queries 50")
        yield Case(topic, f"grundy eval {shape} {path} --solver table --print move", must_work=True)
        yield Case(f"{topic}/budget", f"grundy eval {shape} {path} --max-heap 5")
    for game, layout, numbers in LARGE:
        shape = f"{game} --layout {layout}"
        path = release.file(f"grundy gen {shape} {numbers} --size 3M")
        commands = [f"grundy eval {shape} {path} {way}" for way in WAYS]
        commands += [f"cat {path} | grundy eval {shape} --print {mode}" for mode in PRINTS]
        yield from (Case(f"{family_of(game)}/large", c, must_work=True) for c in commands)
        for name, edit in (("letter", "s/ /x/"), ("comment", "s/^/#\\n/"), ("lost-line", "d")):
            damage = f"sed '{random.randint(50, 100)}{edit}' {path} >in"
            yield Case(f"large/{name}", f"{damage}; grundy eval {shape} in {random.choice(WAYS)}")


def shards(random: Random, release: Release) -> Iterator[Case]:
    for game in ("wand", TWO_PILES, "nim", "sub:2,5", "kayles", GRAPH):
        for layout in layouts_of(game):
            shape = f"{game} --layout {layout}"
            path = release.file(f"grundy gen {shape} {GAMES[game]} --queries 300")
            works = layout.endswith("lines")
            for shard in ("1/1", "1/3", "2/3", "3/3", "500/1000") if works else ("1/2",):
                options = f"--shard {shard} --print {random.choice(PRINTS)} {random.choice(WAYS)}"
                yield Case(layout, f"grundy eval {shape} {path} {options}", must_work=works)
    path = release.file("grundy gen wand --size 3M")
    forms = {
        "large": "",
        "crlf": "s/$/\\r/",
        "commas": "s/ /,/g",
        "title": "1s/.*/a b c d/",
        "damaged": "150000s/ /x/",
    }
    for name, edit in forms.items():
        edited = release.file(f"sed '{edit}' {path}")
        yield from (Case(name, f"grundy eval wand {edited} --shard {k}/3") for k in (1, 2, 3))
    for shard in ("0/2", "3/2", "1/0", "1", "a/b"):
        yield Case("bad-number", f"grundy eval wand {path} --shard {shard}")
    yield Case("pipe", f"cat {path} | grundy eval wand --shard 1/2")


def some_of(random: Random, *choices: list[str]) -> str:
    """At most one from each list."""
    return " ".join(random.choice(choice) for choice in choices if random.random() < 0.5)


def generations(random: Random, release: Release) -> Iterator[Case]:
    counts = ["--queries 0", "--queries 1", "--queries 300", "--size 100", "--size 20K"]
    heaps = ["--heaps 1", "--heaps 3", "--heaps 2..40"]
    losing = ["--losing 0", "--losing 0.5", "--losing 1"]
    common = [["--crlf"], ["-j 1", "-j 3"], ["--kernel scalar"]]
    for game, numbers in GAMES.items():
        yield Case(family_of(game), f"grundy gen {game}", must_work=True)
        layouts = [f"--layout {layout}" for layout in layouts_of(game)]
        for _ in range(12):
            shape = [] if has_counters(game) else [heaps]
            options = some_of(random, counts, layouts, losing, *shape, *common)
            seed = random.getrandbits(random.choice([4, 64]))
            yield Case(family_of(game), f"grundy gen {game} {numbers} {options} --seed {seed}")
    for game, layout, numbers in LARGE:
        command = f"grundy gen {game} --layout {layout} {numbers} --size 3M"
        yield Case("large", f"{command} -o out && cat out", must_work=True)
    sets = [["--set-size 5", "--set-size 4..20"], ["--amounts 1..30", "--amounts 1..500"]]
    graphs = [["--vertices 8", "--vertices 5..200"], ["--edges 30", "--edges 10..400"]]
    for judge, rules in zip(JUDGES, (sets, sets, graphs, graphs)):
        yield Case(judge, f"grundy gen {judge}", must_work=True)
        many = [counts[1:], ["--cases 3"]] if judge in JUDGES[1::2] else []
        for seed in range(30):
            options = some_of(random, heaps, losing, *rules, *many, *common)
            yield Case(judge, f"grundy gen {judge} {options} --seed {seed}")
    for arguments in (
        "wand --digits 300000 --queries 1",
        "wand --heaps 3",
        "wand --layout counted",
        "wand --values 1..2 --digits 3",
        "wand --queries 1 --size 1K",
        "wand --cases 2",
        "nim --digits 30",
        "nim --heaps 0..2 --layout counted",
        "nim --heaps 0",
        "nim --values 5..1",
        "nim --values 0 --losing 0",
        "nim --losing 2",
        "sub:2,5 --vertices 3",
    ):
        yield Case("edge", f"grundy gen {arguments}")


def checks(random: Random, release: Release) -> Iterator[Case]:
    for game in ("wand", TWO_PILES, "nim", "sub:2,5", GRAPH, "kayles", *JUDGES):
        is_judge = game in JUDGES
        shape = game if is_judge else f"{game} --layout t-lines"
        numbers = "" if is_judge or game == GRAPH else "--values 0..30"
        path = release.file(f"grundy gen {shape} {numbers} --losing 0.5")
        modes = ["--words yes,no", *(f"--print {mode}" for mode in PRINTS[:3])]
        for options in [""] if is_judge else modes:
            right = release.output(f"grundy eval {shape} {path} {options}").decode()
            lines = right.splitlines(keepends=True)
            answers = {
                "right": right,
                "case": right.swapcase(),
                "one-line": right.replace("\n", " "),
                "crlf": right.replace("\n", "\r\n"),
                "shuffled": "".join(random.sample(lines, len(lines))),
                "short": "".join(lines[:-1]),
                "long": right + lines[0],
                "junk": "".join(lines[:-1]) + "what\n",
                "empty": "",
            }
            for name, text in answers.items():
                command = f"{printf(text)} >out; grundy check {shape} {path} out {options}"
                yield Case(f"{name}/{family_of(game)}", command, must_work=name == "right")
    for game, position, moves in (
        ("nim", "7 5 3", ["1 1", "2 1", "3 1", "1 2", "4 1", "0 1", "1 8", "1", "-"]),
        ("kayles", "5 2", ["1 1 1", "1 1 0", "1 2 1", "2 1 0", "1 1 9", "-"]),
        ("wand", "1 0 0 4", ["-1 0 0 0", "0 0 0 -4", "1 0 1 -1", "0 2 0 -1", "9 9 9 9"]),
        (GRAPH, "1 5", ["1 2", "1 3", "1 4", "2 6", "2 7", "1 7"]),
    ):
        for move in moves:
            files = f"echo {position} >in; echo '{move}' >out"
            command = f"{files}; grundy check {game} in out --layout lines --print move"
            yield Case(f"other-move/{family_of(game)}", command)
    yield Case("missing", "grundy check wand data/wand.txt absent")
    yield Case("pipe", "grundy check wand data/wand.txt - <data/wand.answers", must_work=True)
    yield Case("bad-input", "echo 1 2 x >in; grundy check wand in data/wand.answers")


def explorations(random: Random, release: Release) -> Iterator[Case]:
    for game, numbers in GAMES.items():
        family = family_of(game)
        positions = release.output(f"grundy gen {game} {numbers} --layout lines --queries 4")
        for position in positions.decode().splitlines():
            yield Case(f"solve/{family}", f"grundy solve {game} {position}", must_work=True)
        last = 4 if has_counters(game) else 7 if game == GRAPH else 300
        for mode in PRINTS[:3]:
            options = some_of(random, ["--from 2"], ["--format csv"], ["--solver table"])
            command = f"grundy table {game} --to {last} --print {mode} {options}"
            yield Case(f"table/{family}", command, must_work=True)
        budget = "--max-heap 40" if has_counters(game) else "--max-heap 2000"
        for options in ("", "--print outcome", "--format csv"):
            yield Case(f"period/{game}", f"grundy period {game} {budget} {options}")
    for _ in range(40):
        amounts = ",".join(map(str, random.sample(range(1, 40), random.randint(1, 5))))
        code = f"0.{random.randrange(1, 0o1000):03o}"
        for game in (f"sub:{amounts}", f"octal:{code}"):
            yield Case(f"period/random-{family_of(game)}", f"grundy period {game} --max-heap 3000")
    for game in ("wand", WAND_FILE, TWO_PILES, f"{CHESSBOARD} --print outcome"):
        command = f"grundy period {game} --certificate out && cat out"
        yield Case("certificate", command, must_work=True)
    yield Case("period/several", "grundy period kayles wand sub:2,5 --format csv", must_work=True)
    yield Case("table/dot", f"grundy table {GRAPH} --format dot", must_work=True)
    yield Case("table/far", f"grundy table kayles --from {10**15} --to {10**15 + 20}")
    for arguments in ("wand 1 2", "nim", "nim 1.5", f"nim {2**64}", f"{GRAPH} 99", "judge:dag 1"):
        yield Case("solve/edge", f"grundy solve {arguments}")
    for arguments in ("nim", "nim --from 3 --to 2", "nim --to 3 --format dot"):
        yield Case("table/edge", f"grundy table {arguments}")
    for arguments in ("kayles", "sub:2,5 --print outcome", "wand --slice x,0,y,2 --to 5", GRAPH):
        yield Case("plot", f"grundy plot {arguments} -o p.svg && cat p.svg", must_work=True)
    yield Case("plot", "grundy plot nim --to 9 -o p.png && head -c 24 p.png", must_work=True)
    yield Case("plot/edge", "grundy plot nim -o p.txt")
