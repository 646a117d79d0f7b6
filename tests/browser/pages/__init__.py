"""The pages of designs, running, jobs and results, on one service."""
