"""The pqhw command."""

import pqhw_aliases

pqhw_aliases.install()
