"""Self-contained pages, from the templates in pages/. Whatever they are given is escaped."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from judge.model.report import Report
from judge.views.advice import NOTEBOOK, Place
from judge.views.diffs import marked_diff
from judge.views.sections import sections
from judge.views.text import inert, words


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters.update(inert=inert, words=words, marked_diff=marked_diff)
    environment.tests["a"] = lambda value, kind: type(value).__name__ == kind
    return environment


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


def report_html(report: Report, place: Place) -> Markup:
    """Part of a page, which needs report.css."""
    return Markup(render("report.html", sections=sections(report, place)))


def notebook_html(report: Report) -> str:
    return f"<style>{render('report.css')}</style>{report_html(report, NOTEBOOK)}"
