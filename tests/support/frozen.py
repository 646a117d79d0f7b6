"""Real results that never change, for tests of logic and of pages.

`frozen.jsonl` holds 22 lines of the baseline of release 3f8e382. Their RTL digests are replaced,
so they count as `older` whatever today's RTL and tools are.
"""

import json
from pathlib import Path

from pqhw_db.baseline import read_baseline

FROZEN = Path(__file__).with_suffix(".jsonl")


def frozen_result(**config):
    """The first frozen `Result` whose configuration has these values."""
    results = (entry.result for entry in read_baseline(FROZEN))
    return next(r for r in results if all(getattr(r.config, k) == v for k, v in config.items()))


def frozen_with_copies(file, luts, **config):
    """Writes the frozen results and, for each count in `luts`, a copy of one with that count."""
    lines = FROZEN.read_text().splitlines()
    entries = map(json.loads, lines)
    entry = next(each for each in entries if each["result"]["config"].items() >= config.items())
    for lut in luts:
        entry["result"]["area"]["lut"] = lut
        entry["result"]["fingerprints"]["runs"] = [f"copy with {lut} LUTs"]
        lines.append(json.dumps(entry))
    file.write_text("\n".join(lines))
    return file
