"""A verdict on a tree of cores, against budgets and against a base."""
