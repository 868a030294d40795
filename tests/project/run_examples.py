"""Runs the `console` blocks of a Markdown file, and compares what they print with what it shows."""
import re
import subprocess
import sys
from pathlib import Path

blocks = re.findall(r"^```console\n(.*?)^```", Path(sys.argv[1]).read_text(), re.M | re.S)
examples = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks), re.M)
nwrong = 0
for command, shown in examples:
    printed = subprocess.run(
        ["bash", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ).stdout
    if printed != shown:
        nwrong += 1
        print(f"$ {command}\n{printed}--- but the page shows:\n{shown}")
sys.exit(1 if nwrong or not examples else 0)
