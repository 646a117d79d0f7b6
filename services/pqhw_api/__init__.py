"""The REST API. It also serves the dashboard."""

import pqhw_aliases

pqhw_aliases.install()
