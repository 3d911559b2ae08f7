"""An option is obeyed or refused."""

import shlex

import pytest

pytestmark = pytest.mark.usefixtures("language")
REFUSED = {
    "dedupe pairs.csv --text a -o out.csv --pairs ./out.csv": "a file of its own",
    "match pairs.csv --against pairs.csv --pairs -": "a file of its own",
    "check pairs.csv -o out.pdf": ".pdf",
    "score pairs.csv -o out.md": ".md",
    "score pairs.csv --sheet 2": "--sheet",
    "dedupe pairs.csv --text a --sheet 2": "--sheet",
    "errors examples -m jaccard --kind tn --summary": "--kind fp",
    "errors examples -m jaccard --summary --tag-counts": "--tag-counts",
    "errors examples -m jaccard --side broken": "--side",
    "evaluate examples -m jaccard --notes": "--notes",
    "evaluate examples -m jaccard --by length --sort auc": "--sort",
    "overview examples --label x": "--label",
    "blind-spots examples --text x": "--text",
    "reproduce 2009 --metric recall": "--metric",
    "--port 8600 measures": "--port",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.csv").write_text("a,b,label\nIce melts.,Owls hunt.,0\n")


@pytest.mark.parametrize("command", REFUSED)
def test_it_is_refused_before_anything_is_written(sentsim, tmp_path, command):
    code, out, messages = sentsim(*shlex.split(command))
    assert (code, out) == (2, "") and REFUSED[command] in messages
    assert not list(tmp_path.glob("out.*"))


def test_blind_spots_writes_both_the_pairs_and_the_figure(sentsim, tmp_path):
    assert sentsim("blind-spots", "examples", "-m", "jaccard", "-o", "out.csv", "--figure", "out.svg")[0] == 0
    assert "negate" in (tmp_path / "out.csv").read_text() and "Jaccard" in (tmp_path / "out.svg").read_text()


def test_the_apps_options_may_stand_before_its_name(sentsim, monkeypatch):
    started = []
    monkeypatch.setattr("os.execv", lambda program, command: started.extend(command) or exit(0))
    sentsim("--port", 8600, "app")
    assert "--server.port=8600" in started


def test_a_control_character_in_a_slice_is_drawn(sentsim, tmp_path):
    (tmp_path / "pairs.csv").write_text(
        "a,b,label,topic\nIce melts.,Owls hunt.,0,Bill\x0bing\nGo on.,Go on.,1,Sky\x01\n"
    )
    code, _, messages = sentsim("evaluate", "pairs.csv", "-m", "jaccard", "--by", "topic", "--figure", "out.png")
    assert code == 0 and (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG") and "--encoding" not in messages
