"""Every option that the release's help lists, under each abbreviation that the release takes."""
import re
from random import Random
from typing import Iterator

from sample import Case, Release

COMMANDS = {
    "eval": "eval wand data/wand.txt",
    "solve": "solve kayles 5 2",
    "check": "check wand data/wand.txt data/wand.answers",
    "table": "table sub:2,5 --to 9",
    "period": "period vector:data/rules/two-piles.txt",
    "plot": "plot vector:data/rules/two-piles.txt --to 3 -o out.svg",
    "gen": "gen nim",
}
# Where it can, a value changes the output, so that taking it for another option shows.
VALUES = {
    "print": "outcome",
    "words": "W,L",
    "layout": "t-lines",
    "from": "2",
    "to": "5",
    "format": "csv",
    "slice": "y,x",
    "certificate": "out.json",
    "queries": "3",
    "size": "100",
    "values": "1..5",
    "digits": "2..3",
    "heaps": "2",
    "losing": "1",
    "set-size": "3",
    "amounts": "1..20",
    "vertices": "6",
    "edges": "7",
    "cases": "2",
    "seed": "9",
    "output": "out.svg",
    "solver": "auto",
    "max-heap": "100",
    "max-memory": "64M",
    "threads": "1",
    "reader": "fread",
    "shard": "2/2",
    "kernel": "scalar",
}
FLAGS = ["crlf", "stats", "help"]
SPECIAL_COMMANDS = {
    ("eval", "print"): "eval wand data/wand.txt --print move",
    ("check", "words"): "check wand data/wand.txt /dev/null",
    ("gen", "set-size"): "gen judge:set-nim",
    ("gen", "amounts"): "gen judge:set-nim",
    ("gen", "vertices"): "gen judge:dag",
    ("gen", "edges"): "gen judge:dag",
    ("gen", "cases"): "gen judge:chess-game",
}
# Exits 0 unless grundy refuses, and shows the files that it wrote.
REPORT = "status=$?; [ $status != 2 ] || exit 2; echo $status; cat out.* || true"


def abbreviations(command: str, option: str) -> Iterator[Case]:
    start = SPECIAL_COMMANDS.get((command, option), COMMANDS[command])
    for length in range(1, len(option) + 1):
        line = f"grundy {start} --{option[:length]}"
        if option == "help":
            line += " >/dev/null"
        elif option not in FLAGS:
            line += ("=" if length % 2 else " ") + VALUES[option]
        is_whole = length == len(option)
        yield Case(f"{command}/{option}", f"{line}; {REPORT}", is_whole, not is_whole)


def options(random: Random, release: Release) -> Iterator[Case]:
    for command, start in COMMANDS.items():
        text = release.output(f"grundy {command} --help").decode()
        for option in re.findall(r"^ +(?:-., )?--([a-z-]+)", text, re.MULTILINE):
            yield from abbreviations(command, option)
        for ending in ("-j1", "-j 2", "-oout.svg", "--", "--no-such-option", "-Z", "--threads"):
            yield Case(f"{command}/syntax", f"grundy {start} {ending}; {REPORT}")
        yield Case(f"{command}/syntax", f"grundy {command}")
    for option in VALUES:
        command = next((c for c, o in SPECIAL_COMMANDS if o == option), "eval")
        yield Case("empty-value", f"grundy {COMMANDS[command]} --{option}=")
    for ending in ("--stats=json", "--stat=json", "--stats=xml", "-j 0", "-j 1025", "--words a"):
        yield Case("value", f"grundy {COMMANDS['eval']} {ending}")
    yield Case("order", "grundy eval --print move wand -j 1 -- data/wand.txt", must_work=True)
    # These texts may grow, so only their statuses count.
    for words in ("--help", "-h", "help", "help gen", "eval -h", "--version", "", "nothing"):
        yield Case("help", f"grundy {words} >/dev/null")
    for kind in ("man", "bash", "nothing", ""):
        yield Case("help", f"grundy --generate {kind} >/dev/null")
