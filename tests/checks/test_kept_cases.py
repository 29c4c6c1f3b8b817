"""Answers that are kept on disk never outlive the code that made them."""

import shutil

import pytest

from tests.driving import ROOT, command_json


@pytest.mark.slow
def test_a_damaged_stale_or_unwritable_cache_changes_no_report(tmp_path):
    site = tmp_path / "site"
    for source, target in ("judge", "judge"), ("problems", "judge/problems"), ("solutions", "judge/solutions"):
        shutil.copytree(ROOT / source, site / target)

    def run(cache=tmp_path):
        env = {"PYTHONPATH": str(site), "XDG_CACHE_HOME": str(cache)}
        _, report = command_json("run", "look_around", "--problem", "count-mines", env=env)
        return report["verdict"], report["correctness"]["total"]

    first, kept = run(), tmp_path / "minejudge" / "cases" / "count-mines-usual-seed"
    whole, written = kept.read_bytes(), kept.stat().st_mtime_ns
    assert (first[0], run(), kept.stat().st_mtime_ns) == ("accepted", first, written)
    kept.write_bytes(whole.replace(b"M", b"E"))
    assert run() == first
    assert run(cache=kept) == first

    declaration = site / "judge" / "problems" / "count_mines" / "problem.py"
    declaration.write_text(declaration.read_text().replace("str(count)", "str(count % 8)"))
    assert run()[0] == "wrong_answer"
