"""Failures that are not a verdict on the solution."""


class InputError(Exception):
    """What the user gave cannot be used. The message names the cause in one line."""
