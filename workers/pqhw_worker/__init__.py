"""Celery workers: they claim a run, call the flow and store the outcome."""
