"""Runs the EDA tools on a design. It knows no database and no queue."""

import pqhw_aliases

pqhw_aliases.install()
