"""Languages that people hand in, and that the judge does not run."""

from pathlib import PurePath

from judge.languages.register import languages

_BY_SUFFIX = {
    **{".js": "JavaScript", ".mjs": "JavaScript", ".ts": "TypeScript", ".cs": "C#", ".go": "Go", ".rs": "Rust"},
    **{".kt": "Kotlin", ".swift": "Swift", ".rb": "Ruby", ".php": "PHP", ".scala": "Scala", ".dart": "Dart"},
    **{".ex": "Elixir", ".erl": "Erlang", ".rkt": "Racket", ".hs": "Haskell", ".lua": "Lua", ".jl": "Julia"},
}


def foreign_cause(file: str) -> str | None:
    """Why a file that could not be used could not, if its ending tells."""
    if not (title := _BY_SUFFIX.get(PurePath(file).suffix.lower())):
        return None
    *others, last = (each.title for each in languages())
    return f"This file is {title}, which the judge does not run. It takes {', '.join(others)} and {last}."
