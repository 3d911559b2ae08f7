"""What we declare, and the environment that make builds."""

import ast
import importlib.metadata
import re
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
MAKE_VENV = ROOT / "scripts/make_venv.py"


def imported():
    for path in [ROOT / "app.py", *ROOT.glob("pages/*.py"), *ROOT.glob("sentsim_core/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.partition(".")[0]


def test_we_declare_what_we_import_and_nothing_else():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    requirements = [
        *project["dependencies"],
        *(one for name in ("neural", "large") for one in project["optional-dependencies"][name]),
    ]
    declared = {canonicalize_name(re.match(r"[\w-]+", requirement)[0]) for requirement in requirements}
    packages = importlib.metadata.packages_distributions()
    outside = set(imported()) - sys.stdlib_module_names - {"sentsim_core", "pages"}
    assert {canonicalize_name(packages.get(name, [name])[0]) for name in outside} == declared


def make_venv(folder, before=""):
    script = f"import runpy, sys; {before}; runpy.run_path({str(MAKE_VENV)!r}, run_name='__main__')"
    return subprocess.run([sys.executable, "-c", script], cwd=folder, capture_output=True, text=True, check=False)


def test_an_unfit_python_is_named(tmp_path):
    assert "3.11 to 3.14, and this is 3.9" in make_venv(tmp_path, "sys.version_info = (3, 9, 0)").stderr
    assert "python3-venv" in make_venv(tmp_path, "sys.modules['ensurepip'] = None").stderr
    assert not (tmp_path / ".venv").exists()


def test_a_broken_environment_is_made_anew_and_a_whole_one_kept(tmp_path):
    (tmp_path / ".venv/bin").mkdir(parents=True)
    (tmp_path / ".venv/bin/python").symlink_to("/no/such/python")
    (tmp_path / ".venv/runs").touch()
    assert make_venv(tmp_path, "pass").returncode == 0
    assert not (tmp_path / ".venv/runs").exists()
    (tmp_path / ".venv/runs").touch()
    make_venv(tmp_path, "pass")
    assert (tmp_path / ".venv/runs").exists()
