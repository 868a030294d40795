"""Writes p.game and every one-byte change of a valid input. Prints those still valid."""
import re
from pathlib import Path

PROBLEM = """read t in 1..3
repeat t
  read n in 1..4 total 6
  read h[n] in -5..20 sorted
end
"""
VALID = b"2\n3\n-5 7 20\n3\n10 10 11\n"
NUMBER = "(?:0|-?[1-9][0-9]*)"


def is_valid(text):
    if not re.fullmatch(f"(?:{NUMBER}(?: {NUMBER})*\n)+", text):
        return False
    rows = [[int(cell) for cell in line.split()] for line in text.splitlines()]
    counts, arrays = rows[1::2], rows[2::2]
    return (
        rows[0] == [len(arrays)]
        and counts == [[len(array)] for array in arrays]
        and sum(map(len, arrays)) <= 6
        and all(len(a) <= 4 and a == sorted(a) and a[0] >= -5 and a[-1] <= 20 for a in arrays)
    )


Path("p.game").write_text(PROBLEM)
for at in range(len(VALID) + 1):
    for index, byte in enumerate([b""] + [bytes([b]) for b in b"0139-+ \n\r\t\0,e"]):
        for nreplaced in (0, 1):
            text = VALID[:at] + byte + VALID[at + nreplaced :]
            name = f"changed-{at}-{index}-{nreplaced}.txt"
            Path(name).write_bytes(text)
            if is_valid(text.decode()):
                print(name)
