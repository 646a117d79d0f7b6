"""What is made of results: gate verdicts, comparisons with the literature, and exports."""

import pqhw_aliases

pqhw_aliases.install()
