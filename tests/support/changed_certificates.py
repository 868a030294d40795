"""Usage: changed_certificates.py CHECKER FILE. It must be valid, and no change of it."""
import json
import runpy
import sys
from pathlib import Path

checker = runpy.run_path(sys.argv[1])
claim = json.loads(Path(sys.argv[2]).read_text())
checker["check"](claim)


def changes():
    for key in ("preperiod", "period"):
        yield {key: claim[key] + 1}
    for key in {"table", "loses", "products"} & set(claim):
        for index, entry in enumerate(claim[key]):
            for other in {entry ^ 1, entry + 2}:
                yield {key: [*claim[key][:index], other, *claim[key][index + 1 :]]}
    if "code" in claim:
        yield {"code": [*claim["code"][:-1], claim["code"][-1] ^ 2]}
    else:
        yield {"amounts": [[claim["amounts"][0][0] + 1] * 2, *claim["amounts"][1:]]}


for change in changes():
    try:
        checker["check"](claim | change)
    except checker["Invalid"]:
        continue
    sys.exit(f"still valid with {change}")
