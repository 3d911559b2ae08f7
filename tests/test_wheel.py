"""The wheel, installed outside the checkout. Its dependencies are those of the running environment."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from classroom import visitor, wait_for
from serving import serve

pytestmark = pytest.mark.usefixtures("language")


def test_the_wheel_scores_and_serves_every_page(tmp_path):
    root, place = Path(__file__).parent.parent, {"base": tmp_path / "env", "platbase": tmp_path / "env"}
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=root, check=True)
    venv.create(tmp_path / "env", with_pip=False)
    scripts, packages = (Path(sysconfig.get_path(kind, "venv", place)) for kind in ("scripts", "purelib"))
    wheel = next(tmp_path.glob("*.whl"))
    python = scripts / Path(sys.executable).name
    subprocess.run(
        [sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-deps", "--no-index", wheel],
        check=True,
    )
    # A folder named here is searched, but its own .pth files, which point at the checkout, are not read.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    command = [scripts / "sentsim", "compare", "Order two boxes.", "Order six boxes.", "--format", "json"]
    out = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": ""}, capture_output=True, check=True
    ).stdout
    assert json.loads(out)["scores"]["jaccard"] == 0.5
    pages = {
        "": "learned_paraphrase",
        "words": "cat",
        "benchmarks": "highest",
        "errors": "false positives",
        "your_data": "Parquet",
        "lists": "Find duplicates",
        "learn": "Counting what is shared",
    }
    with (
        serve([scripts / "sentsim", "--no-browser", "--port"], cwd=tmp_path, PYTHONPATH="") as app,
        visitor(app.url) as socket,
    ):
        for page, text in pages.items():
            wait_for(socket, [text], page, seconds=60, data="examples")
