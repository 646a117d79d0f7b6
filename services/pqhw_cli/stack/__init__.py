"""The processes behind `pqhw up` and `pqhw worker`."""
