"""Puts together the files of a site."""

import hashlib
import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import Environment

from judge import catalog
from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.packing import Files, try_on_copy
from judge.site import bundles, katas, runtime

_STATIC = Path(__file__).parent / "static"
_REPORT_STYLE = Path(__file__).parent.parent / "views" / "pages" / "report.css"
_PYODIDE_NOTICE = (
    "Pyodide is under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/), and its source is at\n"
    "https://github.com/pyodide/pyodide. It holds CPython, which is under the Python Software Foundation License\n"
    "(https://docs.python.org/3/license.html).\n"
)


def kata_files(problems: Sequence[Problem]) -> Files:
    """The katas' files. They are made first, so that a kata that does not fit is refused before any download."""
    described: list[dict[str, Any]] = []
    own_files: Files = {}
    for problem in problems:
        if any(each["name"] == problem.name for each in described):
            raise InputError(f"Two katas are named {problem.name}. Rename the folder of your own.")
        if catalog.is_shipped(problem):
            described.append(katas.describe(problem, problem.name))
        else:
            own_files |= (files := katas.files_of(problem))
            address = katas.address_in_site(problem)
            describe = partial(katas.describe, address=address)
            described.append(try_on_copy(problem, files, address, describe, "on the site"))
    return {"katas.json": json.dumps(described).encode(), "judge.zip": bundles.judge_bundle(problems, own_files)}


def site_files(of_katas: Files, of_runtime: Files) -> Files:
    files = {path.name: path.read_bytes() for path in sorted(_STATIC.iterdir()) if path.is_file()}
    files |= of_katas | of_runtime
    files |= {"child.zip": bundles.child_bundle(), "report.css": _REPORT_STYLE.read_bytes()}
    files["licences.txt"] = _licences(of_runtime).encode()
    modules = {each.name: f"./{runtime.path_in_site(each, each.files[0])}" for each in runtime.packages()}
    files["index.html"] = _filled(files["index.html"], import_map={"imports": modules})

    needed = sorted(name for name in files if not name.endswith(("/LICENSE", "/package.json", "service-worker.js")))
    digest = hashlib.sha256(b"".join(files[name] for name in sorted(files))).hexdigest()[:16]
    files["service-worker.js"] = _filled(files["service-worker.js"], version=digest, files=needed)
    return files | {".nojekyll": b""}  # so that GitHub Pages serves the files as they are


def _filled(template: bytes, **values: Any) -> bytes:
    return Environment(keep_trailing_newline=True).from_string(template.decode()).render(values).encode()


def _licences(of_runtime: Files) -> str:
    parts = list(bundles.licences())
    for package in runtime.packages():
        text = of_runtime.get(runtime.path_in_site(package, "LICENSE"), _PYODIDE_NOTICE.encode())
        parts.append((f"{package.name} {package.version}", text.decode()))
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{text}" for title, text in parts)
