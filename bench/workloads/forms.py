"""Untidy files. Each holds the queries of a plain file, and must give its answers."""
from dataclasses import dataclass

from workloads import heaps, wand
from workloads.model import CONTEST, GRUNDY, SET, SET_NIM, Contestant, Setup, Workload, at_most

PLAIN = "grundy, plain file"
TABLE_WIDTH = 10  # heaps in a row, for the forms that tools make from a table


@dataclass(frozen=True)
class Form:
    name: str  # as baselines/respell.c knows it
    title: str
    rival: str  # runs on the plain file
    bound: float
    divisor: int = 1  # of the plain file's size, for a form that is much longer
    is_table: bool = False
    header: str = ""  # with {} for the columns' names


FORMS = (
    Form("quoted", "quoted cells", PLAIN, 2),
    Form("plus", "`+` before each number", PLAIN, 2),
    Form("comments", "a comment every 50 lines", PLAIN, 2),
    Form("commas", "`, ` between numbers", PLAIN, 2),
    Form("crlf", "CRLF", PLAIN, 1.2),
    Form("labels", "pandas' label column", PLAIN, 2, 1, True, ",{}"),
    Form("floats", "floats like `5.0`", CONTEST, 1, 4, True, "{}"),
    Form("numpy", "floats as numpy's `%.18e`", CONTEST, 1, 8, True),
    Form("text", "text columns under `--columns`", CONTEST, 1, 4, True, "name,{},note"),
)


@dataclass(frozen=True)
class Plain:
    key: str
    title: str
    game: str
    inputs: dict[str, str]
    rows: str  # writes the file without any count
    columns: list[str]
    contest: str


def set_nim_file(setup: Setup, form: Form) -> Plain:
    nheaps = str(TABLE_WIDTH) if form.is_table else "1..100"
    return Plain(
        "set",
        f"Set-Nim, {nheaps.replace('..', ' to ')} heaps up to 10,000",
        f"{SET_NIM} --layout lines",
        heaps.inputs(setup, "lines", nheaps),
        "cat in.txt",
        [f"heap{i + 1}" for i in range(TABLE_WIDTH)],
        f"set_contest lines {SET}",
    )


def wand_file(setup: Setup, _: Form) -> Plain:
    files = wand.inputs(setup, "small")
    rows = "tail -n +2 in.txt"
    return Plain("wand", "Wand, counters 0..14", "wand", files, rows, list("abcd"), "wand_contest")


def untidy(setup: Setup, plain: Plain, form: Form) -> Workload:
    respell = f"{plain.rows} | respell {form.name} {form.header.format(','.join(plain.columns))}"
    options = f"--columns 2..{len(plain.columns) + 1}" if form.name == "text" else ""
    rivals = {PLAIN: setup.eval(plain.game), CONTEST: f"{plain.contest} <in.txt"}
    contestants = [
        Contestant(GRUNDY, setup.eval(plain.game, options, "form.txt"), reads="form.txt"),
        Contestant(form.rival, rivals[form.rival]),
    ]
    return Workload(
        f"form-{plain.key}-{form.name}",
        f"{plain.title}, {form.title}",
        "forms",
        plain.inputs | {"form.txt": respell.strip()},
        contestants,
        [at_most(form.bound, form.rival)],
    )


def workloads(setup: Setup) -> list[Workload]:
    made = []
    for file in (set_nim_file, wand_file):
        for form in FORMS:
            part = setup.shrunk(4 * form.divisor)
            made.append(untidy(part, file(part, form), form))
    return made
