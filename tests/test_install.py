"""The wheel as a user gets it."""

import json
import subprocess
import sys
import zipfile

from tests.driving import ROOT


def test_the_wheel_holds_one_package_and_works_in_any_folder(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name.split("/")[0] for name in wheel.namelist() if ".dist-info" not in name} == {"judge"}
        wheel.extractall(tmp_path / "site")
    script = (
        "import sys; sys.path.insert(0, 'site'); import judge.cli; assert 'site' in judge.__file__; judge.cli.main()"
    )
    done = subprocess.run([sys.executable, "-c", script, "run", "bfs", "--json"], cwd=tmp_path, capture_output=True)
    assert json.loads(done.stdout)["verdict"] == "accepted"
