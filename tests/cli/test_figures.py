import pickle

import pytest

import sentsim_core

SCORED = "a,b,label,mine\n" + "".join(
    f"Cats eat {word}.,Dogs eat {word}.,{label},{score}\n"
    for word, label, score in [("fish", 1, 0.9), ("meat", 0, 0.8), ("rice", 1, 0.7), ("eggs", 0, 0.1)]
)


@pytest.fixture
def evaluate(sentsim, tmp_path):
    (tmp_path / "pairs.csv").write_text(SCORED)
    return lambda *more: sentsim("evaluate", tmp_path / "pairs.csv", "--scores", "mine", "--threshold", 0.5, *more)


def test_a_curve_of_one_measure(evaluate, tmp_path):
    assert evaluate("-m", "mine", "--chart", "roc", "--figure", tmp_path / "roc.svg")[0] == 0
    # Of the four pairs of a similar and a dissimilar row, three are in the right order.
    assert "ROC curve: AUC 0.750" in (tmp_path / "roc.svg").read_text()


def test_python_saves_the_same_curve(evaluate, tmp_path):
    evaluate("-m", "mine", "--chart", "roc", "--figure", tmp_path / "command.svg")
    pairs = sentsim_core.read_pairs(tmp_path / "pairs.csv", scores="mine")
    report = sentsim_core.evaluate(pairs, measures=["mine"], threshold=0.5)
    sentsim_core.save_figure(report, tmp_path / "python.svg", chart="roc")
    assert (tmp_path / "python.svg").read_bytes() == (tmp_path / "command.svg").read_bytes()
    assert pickle.loads(pickle.dumps(report)).rows == report.rows
    with pytest.raises(sentsim_core.SentSimError, match="precision-recall"):
        sentsim_core.save_figure(report, tmp_path / "other.svg", chart="pie")


@pytest.mark.parametrize(
    ("more", "remedy"),
    [
        (["-m", "mine", "-m", "jaccard", "--chart", "roc"], "Give one -m"),
        (["-m", "mine", "--chart", "scatter"], "needs graded labels"),
    ],
)
def test_a_chart_that_cannot_be_drawn(evaluate, tmp_path, more, remedy):
    code, _, message = evaluate(*more, "--figure", tmp_path / "chart.svg")
    assert code == 2 and remedy in message
    assert not (tmp_path / "chart.svg").exists()


def test_a_papers_figure_is_of_one_table(sentsim, tmp_path):
    code, _, message = sentsim("reproduce", "2009", "--figure", tmp_path / "chart.svg")
    assert code == 2 and "--table: results, training" in message


def test_a_converter_that_aborts_takes_nothing_with_it(sentsim, tmp_path, monkeypatch):
    (tmp_path / "aborts.py").write_text("import os; os.abort()")
    monkeypatch.setattr("sentsim_core.render.conversion._PROGRAM", tmp_path / "aborts.py")
    code, _, messages = sentsim("evaluate", "examples", "-m", "jaccard", "--figure", tmp_path / "out.svg")
    assert code == 2 and "could not be drawn" in messages


@pytest.mark.parametrize(
    ("command", "in_python"),
    [
        ("overview examples -m jaccard", lambda: sentsim_core.overview(["examples"], measures=["jaccard"])),
        (
            "agreement examples -m jaccard -m sem",
            lambda: sentsim_core.agreement("examples", measures=["jaccard", "sem"]),
        ),
        ("blind-spots examples -m jaccard", lambda: sentsim_core.blind_spots("examples", measures=["jaccard"])),
        ("reproduce 2009 --table results", lambda: sentsim_core.reproduce(2009, "results")),
    ],
)
def test_python_saves_each_commands_chart(sentsim, tmp_path, command, in_python):
    assert sentsim(*command.split(), "--figure", tmp_path / "command.svg")[0] == 0
    sentsim_core.save_figure(in_python(), tmp_path / "python.svg")
    assert (tmp_path / "python.svg").read_bytes() == (tmp_path / "command.svg").read_bytes()


def test_python_saves_how_the_scores_moved(language, tmp_path):
    both = [
        sentsim_core.compare("Dogs eat meat.", b, measures=["jaccard"]) for b in ("Dogs eat meat.", "Dogs eat fish.")
    ]
    sentsim_core.save_figure(both, tmp_path / "moved.svg")
    assert "Score: 0.5; row: Jaccard; who: After" in (tmp_path / "moved.svg").read_text()


@pytest.mark.parametrize(
    ("table", "chart", "remedy"),
    [
        (lambda: sentsim_core.overview([]), "", "at least one"),
        (lambda: sentsim_core.evaluate("examples", measures=["jaccard"]).to_frame(), "", "not its frame"),
        (lambda: sentsim_core.agreement("examples", measures=["jaccard"]), "roc", "Leave that out"),
        (
            lambda: [sentsim_core.compare("Go.", "Stay.", measures=[name]) for name in ("jaccard", "sem")],
            "",
            "in common",
        ),
    ],
)
def test_what_python_cannot_draw(language, tmp_path, table, chart, remedy):
    with pytest.raises(sentsim_core.SentSimError, match=remedy):
        sentsim_core.save_figure(table(), tmp_path / "chart.svg", chart=chart)
