"""Celery workers: they claim a run, call the flow and store the outcome."""

import pqhw_aliases

pqhw_aliases.install()
