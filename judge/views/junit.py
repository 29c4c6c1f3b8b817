"""A report as JUnit XML, with the elements and attributes of the junit-10 schema."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from judge.model.report import Report
from judge.views.parts import parts
from judge.views.text import inert


def junit_xml(report: Report) -> str:
    tests, file = parts(report), inert(report.file)
    statuses = [part.status for part in tests]
    counts = {"tests": str(len(tests)), "failures": str(statuses.count("failed")), "errors": "0"}
    suites = Element("testsuites", counts)
    suite = SubElement(suites, "testsuite", counts, name=report.problem, skipped=str(statuses.count("skipped")))
    for part in tests:
        case = SubElement(suite, "testcase", classname=file, name=part.name)
        if part.status == "failed":
            # Some tools show only the attribute, and others only the body.
            SubElement(case, "failure", type=part.verdict, message=part.message).text = part.detail
        elif part.status == "skipped":
            SubElement(case, "skipped", message=part.message)
    return _document(suites)


def junit_refusal(reason: str) -> str:
    counts = {"tests": "1", "failures": "0", "errors": "1"}
    suites = Element("testsuites", counts)
    suite = SubElement(suites, "testsuite", counts, name="minejudge", skipped="0")
    case = SubElement(suite, "testcase", classname="minejudge", name="correctness")
    SubElement(case, "error", type="not_judged", message=inert(reason)).text = inert(reason)
    return _document(suites)


def _document(suites: Element) -> str:
    indent(suites)
    text = tostring(suites, "unicode").encode("ascii", "xmlcharrefreplace").decode()  # right in any locale
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}'
