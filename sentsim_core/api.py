"""The working parts of the public API. The examples are run as tests."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from sentsim_core.checking import gate
from sentsim_core.checking.outcome import allowed, outcome
from sentsim_core.datasets import answers, lookup
from sentsim_core.datasets.catalogue import load_dataset as load_dataset
from sentsim_core.datasets.catalogue import training_set
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.datasets.pair_file import open_pairs
from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.diagnosis.by_slice import by_slice
from sentsim_core.diagnosis.cause_table import CauseTable, cause_table
from sentsim_core.diagnosis.selection import Selection
from sentsim_core.differences.result import Diff
from sentsim_core.evaluation import overview as views
from sentsim_core.evaluation.policy import Policy
from sentsim_core.evaluation.reports import Report, report
from sentsim_core.evaluation.verdicts import at_equal_recall
from sentsim_core.exceptions import unknown
from sentsim_core.lessons import blind_spots as spots
from sentsim_core.lists import candidates, duplicates, grouping
from sentsim_core.lists.candidates import USUAL_MEASURE
from sentsim_core.lists.matcher import Matcher as Matcher
from sentsim_core.lists.text_list import open_list, open_second_list
from sentsim_core.measures import registry
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.learned import model
from sentsim_core.measures.plugins import measure as measure
from sentsim_core.papers import paper_2008, paper_2009
from sentsim_core.progress import Progress, quiet
from sentsim_core.render import notebook
from sentsim_core.scoring.comparison import Comparison, MeasureResult
from sentsim_core.scoring.decider import Decider, free_id
from sentsim_core.scoring.run import Run, require_labels
from sentsim_core.scoring.runner import Runner
from sentsim_core.scoring.scorer import Scorer as Scorer
from sentsim_core.scoring.scorer import for_a_gate
from sentsim_core.settings import Settings
from sentsim_core.stats.metrics import CELLS
from sentsim_core.storage import files
from sentsim_core.storage.notes import Notebook
from sentsim_core.tables.cells import unformatted
from sentsim_core.tables.exports import Table
from sentsim_core.tables.inputs import ReadOptions
from sentsim_core.training import guard
from sentsim_core.training.trainer import Trained

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")


def _draw_in_notebooks(kind: type[T], draw: Callable[[T], str]) -> None:
    setattr(kind, "_repr_html_", draw)  # noqa: B010 (the classes know nothing of drawing)


_draw_in_notebooks(Comparison, notebook.comparison)
_draw_in_notebooks(MeasureResult, notebook.result)
_draw_in_notebooks(Diff, notebook.diff)
_draw_in_notebooks(Report, notebook.report)
_draw_in_notebooks(CauseTable, notebook.causes)
_draw_in_notebooks(Table, notebook.table)


def compare(a: str, b: str, *, measures: Iterable[str] | None = None, settings: Settings | None = None) -> Comparison:
    """Score two sentences. `.scores` has the numbers, and `.results[id].evidence` how each came about.

    >>> compare("Dogs eat meat.", "Dogs eat fish.", measures=["jaccard"]).scores
    {'jaccard': 0.5}
    """
    return Scorer(settings, measures=measures).compare(a, b)


def diff(a: str, b: str, *, question: str | None = None, settings: Settings | None = None) -> Diff:
    """Whether two texts mean the same, and what differs. It is a reading aid, and can be wrong.

    Give the `question` if both are answers to it.

    >>> diff("Turn the alerts on.", "Turn the alerts off.").summary
    'Different: on ↔ off (opposite)'
    """
    return Scorer(settings, measures=["meaning"]).diff(a, b, question=question or "")


def assert_same(
    actual: str,
    expected: str,
    *,
    allow: str | Sequence[str] | None = None,
    question: str | None = None,
    settings: Settings | None = None,
) -> None:
    """`check`, for a test. Without its models it raises a SentSimError, and not an AssertionError.

    >>> assert_same("Towels cost $5.", "Towels cost $2.")
    Traceback (most recent call last):
    AssertionError: The answer does not say what was expected.
    changed: Towels cost [$2]. → Towels cost [$5].
    """
    __tracebackhide__ = True
    scorer = for_a_gate(settings, quiet)
    scorer.fetch_models(quiet)
    result = outcome(scorer, [[(expected, actual)]], allowed(allow), question or "")
    if not result.passed:
        raise AssertionError("\n".join(["The answer does not say what was expected.", *result.reasons()]))


def check(
    data: Any,
    *,
    allow: str | Sequence[str] | None = None,
    baseline: Any = None,
    settings: Settings | None = None,
    progress: Progress = quiet,
    **choices: Any,
) -> "pd.DataFrame":
    """The rows of a file or a DataFrame, each with whether its text says what its reference says.

    `allow` is "missing", "added" or both. `baseline` is an earlier result, as a file or a DataFrame.

    >>> import pandas as pd
    >>> frame = pd.DataFrame({"reference": ["Canberra"], "response": ["The capital is Canberra."]})
    >>> check(frame, allow="added")["passed"].tolist()
    [True]
    """
    import pandas as pd

    file = answers.with_the_usual_columns(open_pairs(data, lookup.read_options(choices)))
    earlier = None if baseline is None else gate.Baseline(file, baseline)
    checked = gate.check(file, allowed(allow), for_a_gate(settings, progress), progress, earlier)
    headings, *rows = checked.rows()
    index = data.index if isinstance(data, pd.DataFrame) else None
    return pd.DataFrame([list(map(unformatted, row)) for row in rows if row], index, headings)


def read_pairs(source: Any, **choices: Any) -> Dataset:
    """The pairs in a file or a pandas DataFrame, one example a row.

    What would be guessed can be given: a, b, label, id, sheet, header, encoding, separator, quotes, positive, cutoff.
    `scores` names columns of your own scores, each with ":lower" if it is a distance. Each is then a measure.

    >>> import pandas as pd
    >>> frame = pd.DataFrame({"a": ["Log in."] * 2, "b": ["Sign in.", "Log out."], "label": [1, 0], "gap": [2, 7]})
    >>> evaluate(read_pairs(frame, scores="gap:lower"), measures=["gap"], threshold=5)["gap"]["accuracy"]
    1.0
    """
    return lookup.read(source, choices)


def _listed(measures: Iterable[str] | None) -> list[str]:
    return [measures] if isinstance(measures, str) else list(measures or ())


def _scored(data: Any, wanted: Sequence[str], policy: Policy, settings: Settings | None, runner: Runner) -> Run:
    dataset, known = lookup.for_measures(data, registry.from_environment(), wanted)
    return _run(dataset, lookup.measures_for(known, wanted), policy, settings, runner)


def _run(dataset: Dataset, chosen: Sequence[Measure], policy: Policy, settings: Settings | None, runner: Runner) -> Run:
    policy.check({one.id: one for one in chosen}, chosen)
    return runner.run(require_labels(dataset), settings, chosen)


def evaluate(
    data: Any,
    *,
    measures: Iterable[str] | None = None,
    settings: Settings | None = None,
    threshold: float | str | None = None,
    objective: str = "accuracy",
    by: str = "",
    jobs: int = 1,
    progress: Progress = quiet,
) -> Any:
    """How well the measures do on labelled pairs, at each one's own threshold, at a given one, or "tuned".

    It gives a Report, or with `by` ("cause", "length", "overlap" or a column) a table with a row a slice and measure.

    >>> evaluate("examples", measures=["jaccard"], threshold=1)["jaccard"]["rejection"]
    1.0
    """
    policy = Policy.parse(threshold, objective)
    middle = 0.3 if policy.tuned else 1.0
    runner = Runner(progress, jobs)
    scored = _scored(data, _listed(measures), policy, settings, runner.step(0, middle))
    if by:
        return by_slice(scored, policy, by, Notebook().marks(), runner.step(middle, 1))
    return report(scored, policy, runner.step(middle, 1))


def causes(
    data: Any,
    measures: str | Measure | Iterable[str | Measure],
    *,
    kind: str = "fp",
    threshold: float | str | None = None,
    equal_recall: bool = False,
    settings: Settings | None = None,
    jobs: int = 1,
    progress: Progress = quiet,
    **choices: Any,
) -> CauseTable:
    """How often each cause gives a measure a false positive, or with `kind="fn"` a false negative.

    >>> import pandas as pd
    >>> frame = pd.DataFrame({"a": ["Turn it on."], "b": ["Turn it off."], "label": [0], "cos": [0.9]})
    >>> top = causes(frame, "cos", scores="cos", threshold=0.8).rows[0]
    >>> top["cause"], top["false_positives"]
    ('opposite', 1)
    """
    if kind not in ("fp", "fn"):
        raise unknown("kind of error", kind, ("fp", "fn"))
    wanted = [measures] if isinstance(measures, str | Measure) else list(measures)
    dataset, known = lookup.for_measures(data, registry.from_environment(), wanted, **choices)
    chosen, policy, runner = known.choose(wanted), Policy.parse(threshold), Runner(progress, jobs)
    scored = _run(dataset, chosen, policy, settings, runner)
    policy = at_equal_recall(scored, policy, runner) if equal_recall else policy
    analyses = [Analysis.of(scored, one.id, policy, runner) for one in chosen]
    return cause_table(analyses, kind, Notebook().marks(), runner)


def overview(
    datasets: Iterable[Any],
    *,
    metric: str = "accuracy",
    measures: Iterable[str] | None = None,
    settings: Settings | None = None,
    threshold: float | str | None = None,
    progress: Progress = quiet,
) -> Table:
    """One metric of the measures on several data sets.

    >>> overview(["examples"], metric="recall", measures=["jaccard"], threshold=1).rows[0]["recall"]
    0.0
    """
    policy, runner = Policy.parse(threshold), Runner(progress)
    listed = [datasets] if isinstance(datasets, str) else datasets
    wanted = _listed(measures)
    return views.across([_scored(data, wanted, policy, settings, runner) for data in listed], policy, metric, runner)


def agreement(
    data: Any, *, measures: Iterable[str] | None = None, settings: Settings | None = None, progress: Progress = quiet
) -> Table:
    """The rank correlation between every two measures.

    >>> list(agreement("examples", measures=["jaccard", "overlap"]).to_frame())
    ['measure', 'jaccard', 'overlap']
    """
    return views.agreement(_scored(data, _listed(measures), Policy(), settings, Runner(progress)))


def blind_spots(
    data: Any,
    *,
    measures: Iterable[str] | None = None,
    settings: Settings | None = None,
    progress: Progress = quiet,
    **choices: Any,
) -> Table:
    """How far each measure's score falls under each edit, on a benchmark, or on a list or a file of sentences.

    >>> table = blind_spots(["The dog chased the cat."], measures=["jaccard"]).to_frame()
    >>> table.loc[table["edit"] == "roles", "fall"].tolist()
    [0.0]
    """
    chosen, settings = registry.from_environment().choose(measures), settings or Settings()
    if isinstance(data, str) and not Path(data).is_file():
        return spots.blind_spots(data, settings, chosen, Runner(progress))
    own = open_list(data, lookup.read_options(choices)).distinct
    return replace(spots.blind_spots("your list", settings, chosen, Runner(progress), own), command="")


def reproduce(year: int, table: str, *, metric: str | None = None, progress: Progress = quiet) -> Table:
    """One of a paper's tables beside ours, as `sentsim reproduce` names them.

    >>> len(reproduce(2009, "samples").rows)
    8
    """
    if str(year) == "2008":
        return paper_2008.reproduce(Runner(progress)).part(table, metric)
    if str(year) == "2009":
        return paper_2009.part(table, Runner(progress))
    raise unknown("paper", str(year), ("2008", "2009"))


def save_figure(table: Table | Sequence[Comparison], path: str | os.PathLike[str], *, chart: str = "") -> None:
    """Writes the chart of a table of results, or of how the scores moved between two comparisons, as .svg or .png.

    For a report on one measure, `chart` may be "distribution", "roc", "precision-recall" or "scatter". For blind spots
    it may be "flipped".

    >>> from pathlib import Path
    >>> save_figure(evaluate("examples", measures=["jaccard"]), "accuracy.svg")
    >>> Path("accuracy.svg").read_text(encoding="utf-8")[:4]
    '<svg'
    """
    from sentsim_core.render import figures

    match table:
        case [Comparison() as before, Comparison() as after] if not chart:
            drawn = figures.of_movement(before, after)
        case _:
            drawn = figures.of(cast(Table, table), chart)
    files.write(Path(path), figures.as_bytes(drawn, Path(path)))


def errors(
    data: Any,
    measure: str | Measure,
    *,
    kind: str | None = None,
    threshold: float | str | None = None,
    settings: Settings | None = None,
    jobs: int = 1,
    progress: Progress = quiet,
    **choices: Any,
) -> "pd.DataFrame":
    """A measure's false positives and then its false negatives, or one `kind`: "fp", "fn", "tp" or "tn".

    The columns have your ids, the scores, the `cause`, the `kinds` of difference, and your tags and notes from the app.

    >>> import pandas as pd
    >>> frame = pd.DataFrame({"id": ["q7"], "a": ["Turn it on."], "b": ["Turn it off."], "label": [0], "cos": [0.9]})
    >>> errors(frame, "cos", scores="cos", threshold=0.8)[["your_id", "kind", "score", "kinds"]].values.tolist()
    [['q7', 'fp', 0.9, 'opposite']]
    """
    if kind is not None and kind not in CELLS:
        raise unknown("kind of pair", kind, CELLS)
    dataset, known = lookup.for_measures(data, registry.from_environment(), [measure], **choices)
    (chosen,) = known.choose([measure])
    policy, runner = Policy.parse(threshold), Runner(progress, jobs)
    analysis = Analysis.of(_run(dataset, [chosen], policy, settings, runner), chosen.id, policy, runner)
    return Selection(kind=kind or "").of(analysis, Notebook().marks(), runner).with_kinds(runner)


def train(
    data: Any,
    *,
    precision: float | None = None,
    name: str = "my_model",
    directed: bool = False,
    jobs: int = 1,
    progress: Progress = quiet,
    **choices: Any,
) -> Trained:
    """Fit a readable model to labelled pairs. With your own `scores` it is a guard on top of them.

    `.summary` says what it buys at the `precision`, `.results` has the figures, and `.save(path)` writes it.

    >>> train("examples").results.rows[0]["n"]
    64
    """
    dataset = lookup.find(data, **choices)
    dataset = training_set(dataset) or dataset
    return guard.train_as_asked(
        dataset, free_id(name), precision, symmetric=not directed, runner=Runner(progress, jobs)
    )


def load_model(path: str | os.PathLike[str]) -> Decider:
    """A saved model. Its `decide(a, b, score=…)` gives `.similar`, `.score` and `.reasons`, from any thread.

    >>> train("examples").save("mine.json")
    >>> load_model("mine.json").decide("The shop opens at nine.", "Cats sleep a lot.").similar
    False
    """
    return Decider(model.read(Path(path)))


def dedupe(
    texts: Any,
    *,
    measure: str | Measure = USUAL_MEASURE,
    threshold: float | None = None,
    settings: Settings | None = None,
    jobs: int = 1,
    progress: Progress = quiet,
    **choices: Any,
) -> "pd.DataFrame":
    """The rows of a list, a DataFrame or a file, each with its `group`, `representative`, `score` and `differences`.

    >>> dedupe(["Turn alerts on.", "Turn alerts off.", "Please turn the alerts on."])["group"].tolist()
    [1, 2, 1]
    """
    chosen, threshold = candidates.chosen(measure, threshold)
    listed = open_list(texts, lookup.read_options(choices))
    is_loose = duplicates.is_loose(chosen, threshold)
    judged = duplicates.search(listed.items, chosen, settings, Runner(progress, jobs), loose=is_loose)
    return listed.frame(texts, grouping.HEADINGS, grouping.Grouping(listed, judged, threshold).added())


def match(
    texts: Any,
    against: Any,
    *,
    measure: str | Measure = USUAL_MEASURE,
    threshold: float | None = None,
    answer: str | None = None,
    settings: Settings | None = None,
    jobs: int = 1,
    progress: Progress = quiet,
    **choices: Any,
) -> "pd.DataFrame":
    """The rows of a list, each with its best entry in another: `match`, `score`, `verdict` and `differences`.

    >>> found = match(["Please turn the alerts off."], ["Turn alerts on.", "Turn alerts off."])
    >>> found[["match", "verdict"]].values.tolist()
    [['Turn alerts off.', 'accept']]
    """
    options = lookup.read_options(choices)
    listed, entries = open_list(texts, options), open_second_list(against, ReadOptions(), options)
    matcher = Matcher(
        entries, answer=answer, measure=measure, threshold=threshold, settings=settings, jobs=jobs, progress=progress
    )
    matching = matcher.match_all(listed, Runner(progress, jobs))
    return listed.frame(texts, matching.headings, matching.added())
