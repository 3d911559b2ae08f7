"""The example that each page of the manual starts with."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
EXIT_CODES = {"checking": 1} | dict.fromkeys(
    "verdict lists errors your-data benchmarks measures results cli".split(), 0
)


@pytest.mark.parametrize("page", EXIT_CODES)
def test_the_first_example_runs(sentsim, encoder, tmp_path, monkeypatch, page):
    (tmp_path / "data").symlink_to(ROOT / "data")
    monkeypatch.chdir(tmp_path)
    commands = re.search(r"(?s)```sh\n(.*?)```", (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8"))[1]
    for line in commands.splitlines():
        code, _, messages = sentsim(*shlex.split(line, comments=True)[1:])
        assert code == EXIT_CODES[page], messages


def test_the_example_for_pytest_passes(default_models):
    exec(re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs/checking.md").read_text(encoding="utf-8"))[1])
