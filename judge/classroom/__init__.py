"""Finds a class's submissions, grades them, and sums up."""
