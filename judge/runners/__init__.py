"""Runs submitted code in child processes, under limits."""
