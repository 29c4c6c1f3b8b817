"""What the installed judge offers to programs: commands, flags, names, JSON fields and exit statuses.

To pin a release, run this file with that release's Python, in its folder of tests/data/. It writes surface.json.
"""

import importlib
import inspect
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

# Commands, to be run in the release's folder, that fill each JSON field that is new in it.
SCRIPTS = [
    "run wraps.py --fix --json",
    "run canvas/cc_13_903_mine.py --format gradescope --rubric rubric.toml",
    "run canvas/aa_11_901_mine.py --watch --timer 0.5 --follow-up --json",
    "compare bfs dfs_recursive --shape row --sizes 8,16 --rounds 1 --json",
    "trace wraps.py dfs_recursive --board overflow --json",
    "list --json",
    "history --json",
    "history --show 1 --json",
]
# These hold a kata's own data, not fields.
DATA = ("input", "previous_input", "earlier_inputs", "expected", "actual", "board", "probabilities")


# `python -m judge COMMAND --help` for each command, in one process.
HELP = """
import contextlib, runpy, sys
for command in sys.argv[1:]:
    sys.argv = ["judge", command, "--help"]
    with contextlib.suppress(SystemExit):
        runpy.run_module("judge", run_name="__main__")
"""


@cache
def flags():
    """What `--help` shows of each command: whether it takes arguments, and its flags with choices and defaults."""

    def printed(*words):
        return subprocess.run([sys.executable, *words], capture_output=True, text=True, check=True).stdout

    commands = re.findall(r"(?m)^  (\w+)", printed("-m", "judge", "--help").partition("Commands:")[2])
    found = set(commands)
    for name, text in zip(commands, printed("-c", HELP, *commands).split("Usage:")[1:], strict=True):
        if arguments := re.search(r"\[OPTIONS\] (.+)", text):
            found.add(f"{name} <{-1 if '...' in arguments[1] else 1} arguments>")
        for entry in re.split(r"\n  (?=-)", text.partition("Options:")[2])[1:]:
            heading = re.split(r"  |\n", entry)[0]
            choices = re.search(r" \[(.+)\]", heading)
            default = re.search(r"\[default:\s+(\w+)[;\]]", entry)
            for flag in re.findall(r"(?<!\S)--?[\w-]+", heading):
                found.add(f"{name} {flag}")
                found.update(f"{name} {flag} {choice}" for choice in (choices[1].split("|") if choices else ()))
                if default:
                    found.add(f"{name} {flag}, by default {default[1]}")
    return sorted(found)


def names():
    """Each public name, with its parameters. Those that can be given by position have their place."""
    found = set()
    for module in map(importlib.import_module, ["judge", "judge.kit", "judge.mines"]):
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            found.add(path)
            if inspect.isclass(value) and issubclass(value, Exception):
                continue
            if not inspect.isclass(value) and not inspect.isfunction(value):  # a constant, or the name of a type
                continue
            for place, parameter in enumerate(inspect.signature(value).parameters.values()):
                found.add(f"{path}({parameter.name})")
                if parameter.kind == parameter.POSITIONAL_OR_KEYWORD:
                    found.add(f"{path}({parameter.name} at {place})")
                if parameter.default is not parameter.empty:
                    found.add(f"{path}({parameter.name} may be left out)")
    return sorted(found)


def fields(value, path=""):
    """The path of each field, and its type unless it is null."""
    yield path
    if value is not None:
        yield f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"
    if isinstance(value, dict) and path.rpartition(".")[2] not in DATA:
        for key, each in value.items():
            yield from fields(each, f"{path}.{key}")
    elif isinstance(value, list) and path.rpartition(".")[2] not in DATA:
        for each in value:
            yield from fields(each, f"{path}[]")


def output_of(script, folder):
    """The exit status, and the fields of the last JSON value that is printed."""
    env = os.environ | {"XDG_DATA_HOME": str(Path(folder, "data").resolve()), "MINEJUDGE_NO_HISTORY": "1"}
    words = script.split()
    with tempfile.TemporaryFile("w+") as printed:
        command = [sys.executable, "-m", "judge", *words]
        with subprocess.Popen(command, cwd=folder, env=env, stdout=printed, stderr=subprocess.PIPE, text=True) as judge:
            for line in judge.stderr:
                # A mock interview asks for the solution in a fresh file, as the changelog's upgrade step says.
                if asked := re.search(r"Write your solution in (.+)\.$", line):
                    shutil.copy(Path(folder, words[1]), Path(folder, asked[1]))
        printed.seek(0)
        text = printed.readlines()[-1] if "--watch" in script else printed.read()
    return sorted({f"exit status {judge.returncode}", *fields(json.loads(text))} - {""})


if __name__ == "__main__":
    surface = {"flags": flags(), "names": names(), "outputs": {script: output_of(script, ".") for script in SCRIPTS}}
    Path("surface.json").write_text(json.dumps(surface, indent=1) + "\n")
