"""Constants on which the judge and the child agree."""

# The file name in the user's code objects, which tells their frames from all others.
FILENAME = "<solution>"
# Starts the name of each helper that instrumented code calls.
PREFIX = "_judge_"
# Address space, not memory: only the part in use is ever touched. Windows allows less than 256 MB.
DEEP_STACK_BYTES = 200 << 20
