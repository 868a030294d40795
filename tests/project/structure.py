"""Usage: structure.py layers|commands|circles|names ROOT BUILD. Prints each breach of it.

The layers are the rows of the table in docs/architecture.md. A file uses the files that it
includes, and those whose symbols its object in BUILD needs.
"""
import graphlib
import re
import subprocess
import sys
from pathlib import Path

CATALOG = "catalog/catalog.c"
PARSERS = "catalog/parsers/"
TOKENS = re.compile(r"""/\*.*?\*/|//[^\n]*|'(?:\\.|[^'\\])+'|"(?:\\.|[^"\\])*"|\w+""", re.S)

rule, root, build = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
sources = {
    str(path.relative_to(root / "src")): path.read_text()
    for path in sorted((root / "src").rglob("*.[ch]"))
}


def includes(file):
    return re.findall(r'^#\s*include "(.*)"', sources[file], re.M)


def symbols(option):
    """Pairs of a file and a name, from one run of nm, which is slow to start."""
    objects = {}
    for file in (file for file in sources if file.endswith(".c")):
        built = build / "src" / Path(file).with_suffix(".o")
        if built.exists() or not re.match(r"kernels/\w+/", file):  # else for another processor
            objects[str(built)] = file
    command = ["nm", "--extern-only", "--print-file-name", option, *objects]
    lines = subprocess.check_output(command, text=True).splitlines()
    return [(objects[line.rpartition(":")[0]], line.split()[-1]) for line in lines]


def uses():
    owners = {name: file for file, name in symbols("--defined-only")}
    used = {file: set(includes(file)) for file in sources}
    for file, name in symbols("--undefined-only"):
        if name in owners:
            used[file].add(owners[name])
    return used


def layer_of(file):
    return file.split("/")[0]


def layers():
    rows = re.findall(r"^\| (`src/.*?) \|", (root / "docs/architecture.md").read_text(), re.M)
    depths = {name: i for i, row in enumerate(rows) for name in re.findall(r"`src/(.*?)`", row)}
    for file, used in uses().items():
        own = layer_of(file)
        if own not in depths:
            yield f"{file} is in no layer"
            continue
        for other in sorted(used):
            if layer_of(other) != own and depths.get(layer_of(other), -1) <= depths[own]:
                yield f"{file} uses {other}, which is not below it"


def commands():
    """The command's files may use the library's public names, and src/base."""
    for file in (file for file in sources if layer_of(file) == "cli"):
        for other in includes(file):
            if layer_of(other) not in ("cli", "base", "grundy.h"):
                yield f"{file} includes {other}"


def circles():
    try:
        graphlib.TopologicalSorter(uses()).prepare()
    except graphlib.CycleError as error:
        yield "a circle: " + " <- ".join(error.args[1])


def game_folders():
    """Those that the catalog or a rule parser opens games from; the others are shared."""
    openers = [file for file in sources if file == CATALOG or file.startswith(PARSERS)]
    headers = "\n".join(header for file in openers for header in includes(file))
    return set(re.findall(r"^games/(\w+)/", headers, re.M))


def may_name(file, word):
    """A game's folder is the one that has its name, or that declares its WORD_open."""
    folder = re.match(r"games/(\w+)/", file)
    if file.startswith("games/rules/recognise/") and word in ("subtraction", "octal", "vector"):
        return True  # move lines are recognised as those
    if folder:
        headers = [text for name, text in sources.items() if name.startswith(folder[0])]
        return folder[1] == word or any(f"*{word}_open(" in text for text in headers)
    if layer_of(file) == "kernels":
        return word == "vector" or Path(file).name.startswith(word)  # registers are vectors too
    if file.startswith(PARSERS):
        opens_it = f"*open_{word}(" in sources[file]
        return opens_it or file == PARSERS + "parsers.h" or Path(file).name.startswith(word)
    if layer_of(file) in ("language", "problem", "package"):
        return word in ("graph", "rules", "problem")  # the language has words for these
    return layer_of(file) == "catalog"


def names():
    """Code names a game by an identifier, an include, or a GAME text in a string."""
    texts = re.findall(r'^    \{(?:\{|\w+\()"([\w-]+:?)",', sources[CATALOG], re.M)
    folders = game_folders()
    # Every game has rules, so that word names none.
    words = folders - {"rules"} | {
        text.replace("-", "_") for text in texts if not text.endswith(":")
    }
    if not texts or not folders:
        yield f"{CATALOG} shows no games"
    for file, source in sources.items():
        named = {word for word in words for path in includes(file) if f"/{word}/" in path}
        for token in TOKENS.findall(re.sub(r"\.example = .*", "", source)):
            if token.startswith('"'):
                found = [text for text in texts if re.search(rf"\b{text}(?:\b|(?<=:)(?! ))", token)]
                named |= {text.replace("-", "_").rstrip(":") for text in found}
            elif token.isidentifier() and not token.startswith("__"):
                found = {word for word in words if f"_{word}_" in f"_{token.lower()}_"}
                named |= {word for word in found if not any(word in o for o in found - {word})}
        yield from (f"{file} names {word}" for word in sorted(named) if not may_name(file, word))


breaches = list(
    {"layers": layers, "commands": commands, "circles": circles, "names": names}[rule]()
)
print(*breaches, sep="\n", end="\n" if breaches else "")
sys.exit(1 if breaches else 0)
