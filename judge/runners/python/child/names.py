"""Names on which the judge and the child agree."""

# The file name in the user's code objects, which tells their frames from all others.
FILENAME = "<solution>"
# Starts the name of each helper that instrumented code calls.
PREFIX = "_judge_"
