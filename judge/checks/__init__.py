"""The checks: a problem and a runner go in, and records come out."""
