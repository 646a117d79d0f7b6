"""The footnotes of a scoreboard entry: the published row's own, and those about our results.

Entries reuse the same wording, so equal footnotes get one number.
"""

from collections.abc import Iterator

from pqhw_analysis.literature.comparison import ComparedRow
from pqhw_analysis.literature.row_notes import WHOLE_SCHEME_SCOPES
from pqhw_analysis.scoreboard.our_figures import (
    compares_area_on,
    has_uncounted_blocks,
    is_area_understated,
)
from pqhw_catalog.config import Config
from pqhw_db.results import StoredResult
from pqhw_models.registry import SCHEMES_BY_NAME

TOOLS_DIFFER = (
    "Areas are indicative: ours come from Yosys, and the published ones from other tools,"
    " Vivado wherever one is named. Cycles do not depend on the tool."
)
NOT_MEASURED = "Our closest configuration has not been measured; its command measures it."
SERVES_LESS = "Our closest configuration serves fewer schemes, levels or operations."


def source_notes(row: ComparedRow) -> Iterator[str]:
    """The row's own `caution` and `note`."""
    if row.caution:
        yield f"Caution: {row.caution}"
    if row.note:
        yield row.note


def comparison_notes(row: ComparedRow) -> Iterator[str]:
    """The notes that the chart also shows for the row's cycles and area."""
    yield from row.comparison.notes
    if area := row.comparison.area:
        yield from area.notes


def config_notes(row: ComparedRow, config: Config) -> Iterator[str]:
    """How a configuration of ours differs from the row, whether or not it is measured."""
    if row.comparison.area and not compares_area_on(row, config.target):
        yield f"Its area does not compare with one on {config.target}, so there is no ratio."
    scheme = SCHEMES_BY_NAME.get(config.scheme)
    if scheme and row.scope in WHOLE_SCHEME_SCOPES:
        revision = config.params.get(scheme.revision_param or "", scheme.revision)
        if revision and revision != row.revision:
            yield f"Our algorithm revision is {revision}."


def result_notes(row: ComparedRow, side: str, result: StoredResult) -> Iterator[str]:
    """What to know about a result of ours. `side` is "closest" or "best"."""
    area, config = result.area, result.config
    if result.older:
        yield f"Our {side} was measured from older RTL or tools."
    if row.comparison.area and area is None:
        yield "Our closest configuration was only simulated; its command also gives its area."
    if area and is_area_understated(row, result):
        yield (
            f"Our {side} has {area.carry_bits:,} carry bits to its {area.lut:,} LUTs. Each takes"
            " a LUT's place in a slice, so it is larger once placed than this area says."
        )
    if has_uncounted_blocks(row, result):
        yield f"Our {side} uses more block RAM or DSPs, which a count of LUTs leaves out."
    if scheme := SCHEMES_BY_NAME.get(config.scheme):
        for (name, value), caveat in scheme.param_caveats.items():
            if config.params.get(name) == value:
                yield f"Our {side} {caveat}"
