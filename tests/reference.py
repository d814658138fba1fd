"""Right answers from independent sources; tests/data/README.md credits them."""

import csv
import json
from pathlib import Path

DATA = Path(__file__).parent / "data"


def rows(name):
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def document(name):
    return json.loads((DATA / name).read_text(encoding="utf-8"))
