"""The slices of a data set: by cause, length, overlap, or a column of the file."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from sentsim_core.datasets.dataset import Dataset
from sentsim_core.diagnosis.causes import DIFFERENCES, tagged
from sentsim_core.diagnosis.explanations import explanations_of
from sentsim_core.exceptions import unknown
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.storage import notes
from sentsim_core.storage.notes import Mark
from sentsim_core.tables import labels, names
from sentsim_core.text.tagger import split_words

BUILT_IN = {"cause": "What differs", "length": "Length, in words of A and B", "overlap": "Word overlap, in %"}
_FEW_NUMBERS = 10
_MOST_SLICES = 60


def ways_to_slice(dataset: Dataset) -> dict[str, str]:
    """Their titles, by name. A column of the file outranks ours of the same name."""
    groups = {"group": "The data set's groups"} if any(one.group for one in dataset.examples) else {}
    return BUILT_IN | groups | {heading: f"Your column “{heading}”" for heading in dataset.other_columns}


def _bands(values: Sequence[float]) -> list[str]:
    """Cuts the values into up to four bands of about equal size."""
    numbers = np.array(values)
    bands = np.searchsorted(np.quantile(numbers, [0.25, 0.5, 0.75], method="lower"), numbers)
    ends = {band: (numbers[bands == band].min(), numbers[bands == band].max()) for band in set(bands.tolist())}
    return [" to ".join(dict.fromkeys(f"{end:g}" for end in ends[band])) for band in bands.tolist()]


def _of_a_column(values: Sequence[str]) -> list[str]:
    numbers = {value: labels.number(value) for value in values if value}
    if len(numbers) > _FEW_NUMBERS and None not in numbers.values():
        bands = iter(_bands([numbers[value] or 0 for value in values if value]))
        return [next(bands) if value else "(blank)" for value in values]
    commonest = dict(Counter(values).most_common(_MOST_SLICES))
    return [(value or "(blank)") if value in commonest else "(the rest)" for value in values]


def _overlap(a: str, b: str) -> int:
    in_a, in_b = set(split_words(a)), set(split_words(b))
    return round(100 * len(in_a & in_b) / max(1, len(in_a | in_b)))


def _causes(scored: Run, marks: Mapping[str, Mark], runner: Runner) -> list[str]:
    explanations = explanations_of(scored, "fp")
    explanations.require(scored.rows, runner, "Explaining every pair")
    own = (marks.get(notes.key(*scored.dataset.examples[row][1:3]), Mark()) for row in scored.rows)
    return [
        tagged(mark, DIFFERENCES) or explanations.causes[row].name for mark, row in zip(own, scored.rows, strict=True)
    ]


def slice_names(scored: Run, by: str, marks: Mapping[str, Mark] | None = None, runner: Runner = QUIET) -> list[str]:
    """The slice of each of the run's rows."""
    dataset, ways = scored.dataset, ways_to_slice(scored.dataset)
    matching = [name for name in (by, *ways) if name in ways and names.plain(name) == names.plain(by)]
    if not matching:
        raise unknown("slice", by, ways)
    by, examples = matching[0], [dataset.examples[row] for row in scored.rows]
    if by in dataset.other_columns:
        return _of_a_column([dataset.other_columns[by][row] for row in scored.rows])
    if by == "group":
        return _of_a_column([one.group for one in examples])
    if by == "length":
        return _bands([len(one.a.split()) + len(one.b.split()) for one in examples])
    if by == "overlap":
        return _bands([_overlap(one.a, one.b) for one in examples])
    return _causes(scored, marks or {}, runner)
