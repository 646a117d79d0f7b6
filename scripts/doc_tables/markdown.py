"""How a table of the docs is written, and how it names a configuration."""

import re
from collections.abc import Iterable, Sequence

from pqhw_catalog.catalog import Catalog
from pqhw_catalog.choices import Scalar, assignments
from pqhw_catalog.config import Config


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A heading that starts with > is set to the right."""
    rules = ["--:" if heading.startswith(">") else "---" for heading in headings]
    lines = ([heading.removeprefix(">") for heading in headings], rules, *rows)
    return "".join(f"| {' | '.join(cells).replace('` `', ' ')} |\n" for cells in lines)


def command(catalog: Catalog, design: str, set_name: str, params: dict[str, Scalar]) -> str:
    """The arguments of `pqhw run` for a circuit, without the parameters at their defaults."""
    offered = catalog.designs[design].manifest.params
    chosen = {name: value for name, value in params.items() if value != offered[name].default}
    return f"`{' -p '.join([f'{design} --set {set_name}', *assignments(chosen)])}`"


def command_of(catalog: Catalog, config: Config) -> str:
    """Also tells a build with DSP blocks from one without."""
    subject = command(catalog, config.design, config.set, config.params)
    return f"{subject} `--dsp`" if config.dsp else subject


def natural_order(text: str) -> str:
    """A sorting key by which 512 comes before 1024."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), text)
