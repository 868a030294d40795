"""Usage: run_examples.py [--any-wording] PAGE...

Runs the `console` blocks of Markdown files, and compares what they print with what they show.
With --any-wording, a message must come where the page has one, but may say it in other words.
"""
import argparse
import re
import subprocess
import sys
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("--any-wording", action="store_true")
parser.add_argument("pages", nargs="+", type=Path)
arguments = parser.parse_args()


def essence(text):
    return re.sub(r"(?m)^grundy: .*", "a message", text) if arguments.any_wording else text


text = "".join(page.read_text() for page in arguments.pages)
blocks = re.findall(r"^```console\n(.*?)^```", text, re.M | re.S)
examples = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks), re.M)
nwrong = 0
for command, shown in examples:
    printed = subprocess.run(
        ["bash", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ).stdout
    if essence(printed) != essence(shown):
        nwrong += 1
        print(f"$ {command}\n{printed}--- but the page shows:\n{shown}")
sys.exit(1 if nwrong or not examples else 0)
