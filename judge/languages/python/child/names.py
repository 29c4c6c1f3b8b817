"""Constants on which the judge and the child agree."""

import itertools
import sys

# The file name in the user's code objects, which tells their frames from all others.
FILENAME = "<solution>"
# Starts the name of each helper that instrumented code calls.
PREFIX = "_minejudge_"
RECURSION_LIMIT = 1000  # Python's default
# Address space, of which only the part in use is ever touched. Windows, though, sets memory aside for all of it.
DEEP_STACK_BYTES = (32 if sys.platform == "win32" else 200) << 20
FRAMES_BYTES = 32 << 20  # likewise
# The methods of containers, and the functions of heapq, that a trace follows.
ADDS = ("append", "appendleft", "add", "insert", "put", "put_nowait", "heappush")
ADDS_MANY = ("extend", "extendleft", "update")
TAKES = ("pop", "popleft", "popitem", "get_nowait", "heappop")
METHODS = (*ADDS, *ADDS_MANY, *TAKES, "remove", "discard", "clear", "get")
# What a solution may import besides the standard library, if it is installed.
NAMED_PACKAGES = ("sortedcontainers", "numpy")
# Those of them that a browser has.
BROWSER_PACKAGES = ("sortedcontainers",)
# What the fork server needs besides, to confine its children.
FORK_SERVER_PACKAGES = ("judge", "landlockpy", "seccompy")
# In a browser, these would reach the page, or need its event loop.
NOT_IN_BROWSER = ("js", "pyodide", "pyodide_js", "_pyodide", "_pyodide_core", "asyncio")
# There, the child ends with this status if the solution starts a thread.
THREAD_STATUS = 213
# What a file in Python 2 finds besides.
PYTHON_2_NAMES = {
    **{"xrange": range, "unicode": str, "basestring": str, "unichr": chr, "long": int, "maxint": (1 << 63) - 1},
    **{"izip": zip, "imap": map, "ifilter": filter, "izip_longest": itertools.zip_longest},
}
