"""The second step: which column holds what. The user's word comes first, then the headings, and then we ask."""

from collections.abc import Collection, Sequence
from statistics import fmean
from typing import NamedTuple

from sentsim_core.exceptions import InputError
from sentsim_core.tables import labels, names
from sentsim_core.tables.headings import is_sentence, mostly
from sentsim_core.tables.inputs import NO_COLUMN, Question
from sentsim_core.tables.sheet import Sheet

LOWER = ":lower"
_MOST_CLASSES = 10


class ScoreColumn(NamedTuple):
    column: int
    lower_is_similar: bool


def headed(sheet: Sheet, usual: Sequence[str], taken: Collection[int | None] = ()) -> list[int]:
    """The free columns that have one of these headings, in the order of `usual`."""
    plain = list(map(names.plain, sheet.header))
    return [column for name in usual for column, found in enumerate(plain) if found == name and column not in taken]


def _is_varied(values: Sequence[str]) -> bool:
    """Whether the values are too many to be classes."""
    return len(set(values)) > min(_MOST_CLASSES, 0.75 * len(values))


def _holds_sentences(sheet: Sheet, column: int) -> bool:
    """Whether the column holds sentences. It is then no label, grade or id, whatever its heading."""
    return mostly(is_sentence, sheet.values(column)) and _is_varied(sheet.values(column))


def _headed_values(sheet: Sheet, usual: Sequence[str], taken: Collection[int | None] = ()) -> list[int]:
    """As `headed`, less the columns of sentences."""
    return [column for column in headed(sheet, usual, taken) if not _holds_sentences(sheet, column)]


def _text_columns(sheet: Sheet) -> list[list[int]]:
    """Those that hold sentences; several words; and any text."""
    others = _headed_values(sheet, [*names.LABELS, *names.CLASS_NAMES, *names.IDS])
    others += [one.column for one in scores(sheet)]
    columns = [column for column in range(len(sheet.header)) if column not in others and sheet.values(column)]
    texts = [column for column in columns if not mostly(labels.is_value, sheet.values(column))]
    wordy = [column for column in texts if fmean(len(text.split()) for text in sheet.values(column)) >= 2]
    return [[column for column in wordy if mostly(is_sentence, sheet.values(column))], wordy, texts]


def _contenders(sheet: Sheet, wordy: Sequence[int]) -> list[int]:
    """The columns that could be a side of the pair. An answer or its reference may be a single word."""
    answers = [one for one in headed(sheet, names.REPLIES) if not mostly(labels.is_value, sheet.values(one))]
    return sorted(column for column in {*wordy, *answers} if _is_varied(sheet.values(column)))


def _listed(sheet: Sheet, columns: Sequence[int]) -> str:
    return ", ".join(map(sheet.heading, columns))[:300]


def sentences(sheet: Sheet) -> tuple[int, int]:
    a, b = (None if given is None else sheet.column(given) for given in (sheet.options.a, sheet.options.b))
    if a is None or b is None:
        long, wordy, texts = _text_columns(sheet)
        usual = list(names.sentence_columns(sheet.header) or ())
        if long[1:] and set(usual).isdisjoint(wordy):
            usual = []  # They stand over ids or language codes.
        contenders = _contenders(sheet, wordy)
        by_content = [] if contenders[2:] else [long, wordy, texts]
        guesses = [[column for column in guess if column not in (a, b)] for guess in (usual, *by_content)]
        rest = next((guess for guess in guesses if len(guess) == [a, b].count(None)), None)
        if rest is None and len({*texts, *contenders}) < 2:
            raise InputError(
                f"There are not two columns of text in {sheet.name}, which has: "
                f"{_listed(sheet, range(len(sheet.header)))}. If it has pairs, give their --separator, or --a and --b. "
                "If it is one list, find its duplicates on Lists, or with: sentsim dedupe"
            )
        if rest is None:
            possible = sorted({*texts, *contenders})
            replies = headed(sheet, names.REPLIES)
            first, second = sorted(possible, key=lambda column: (column not in replies, column not in contenders))[:2]
            question = f"Which two columns hold the sentences? There is text in: {_listed(sheet, possible)}."
            raise Question(question, "--a", str(first + 1), "--b", str(second + 1))
        a = rest.pop(0) if a is None else a
        b = rest.pop(0) if b is None else b
    if a == b:
        raise InputError(f"Both sentences are set to the column “{sheet.heading(a)}”. Choose two columns.")
    return a, b


def text(sheet: Sheet) -> int:
    """The one column of a list."""
    if sheet.options.text is not None:
        return sheet.column(sheet.options.text)
    long, wordy, texts = _text_columns(sheet)
    answers = headed(sheet, names.ANSWERS)
    usual = [column for column in headed(sheet, names.TEXTS) if column in texts]
    by_content = [] if usual else [[one for one in long if one not in answers], wordy, texts]
    for guess in (range(len(sheet.header)), usual, *by_content):
        if len(guess) == 1:
            return guess[0]
    if not texts:
        raise InputError(f"{sheet.name} has no column of text. Give a list of texts, or name its column with --text.")
    question = f"Which column of {sheet.name} holds the texts? There is text in: {_listed(sheet, texts)}."
    raise Question(question, "--text", str((usual or long or texts)[0] + 1))


def scores(sheet: Sheet) -> list[ScoreColumn]:
    given = sheet.options.scores or ()
    by_column = {sheet.column(name.removesuffix(LOWER)): name.endswith(LOWER) for name in given}
    return [ScoreColumn(*one) for one in by_column.items()]


def may_be_scores(sheet: Sheet) -> list[str]:
    """The columns of numbers that are no ids and no yes or no, each as `Sheet.column` finds it."""
    columns = []
    for column, heading in enumerate(sheet.header):
        values = list(map(labels.tidy, sheet.values(column)))
        is_id = names.plain(heading).endswith(("id", "index")) or _counts_the_rows(values)
        if len(set(values)) > 2 and mostly(lambda text: labels.number(text) is not None, values) and not is_id:
            columns.append(heading if heading and sheet.column(heading) == column else str(column + 1))
    return columns


def _counts_the_rows(values: Sequence[str]) -> bool:
    return bool(values[1:]) and any(
        list(values) == [str(start + step) for step in range(len(values))] for start in (0, 1)
    )


def _may_be_labels(sheet: Sheet, column: int, after: int) -> bool:
    """For a column whose heading does not tell. Under a heading, only yes and no are worth a question."""
    values = list(filter(None, map(labels.tidy, sheet.values(column))))
    if not values or (column < after and _counts_the_rows(values)) or names.plain(sheet.header[column]).endswith("id"):
        return False
    if mostly(lambda value: labels.binary(value) is not None, values):
        return True
    grades = list(map(labels.number, values))
    are_grades = all(grade is not None and 0 <= grade <= 10 for grade in grades)
    are_classes = column > after and len(set(values)) <= min(5, len(values) / 2)
    return not sheet.is_named and (are_grades or are_classes)


def label_and_grade(sheet: Sheet, taken: Sequence[int]) -> tuple[int | None, int | None]:
    """The label column, and a column of grades beside it, as SICK has. `taken` starts with the sentences."""
    if sheet.options.label is not None:
        return None if sheet.options.label.lower() == NO_COLUMN else sheet.column(sheet.options.label), None
    usual = _headed_values(sheet, [*names.LABELS, *names.CLASS_NAMES], taken)
    grades = _headed_values(sheet, names.GRADES, taken)
    binary = [
        one for one in usual if mostly(lambda text: labels.binary(labels.tidy(text)) is not None, sheet.values(one))
    ]
    if grades and (not usual or (binary and sheet.options.cutoff is not None)):
        return grades[0], None
    if usual:
        return (binary or usual)[0], next(iter(_headed_values(sheet, names.GRADES_BY_PEOPLE, taken)), None)

    free = [column for column in range(len(sheet.header)) if column not in taken]
    possible = [column for column in free if _may_be_labels(sheet, column, taken[0])]
    if possible and (sheet.is_named or possible[1:]) and not (sheet.options.positive and len(possible) == 1):
        question = f"Which column holds the labels: {_listed(sheet, possible)}, or none?"
        raise Question(question, "--label", str(possible[0] + 1))
    return next(iter(possible), None), None


def identifier(sheet: Sheet, taken: Collection[int | None]) -> int | None:
    """The column of ids: one with a usual heading, or else a first column in which each row has its own word."""
    if sheet.options.id is not None:
        return None if sheet.options.id.lower() == NO_COLUMN else sheet.column(sheet.options.id)
    if usual := _headed_values(sheet, names.IDS, taken):
        return usual[0]
    first = sheet.values(0)
    are_distinct_words = len(set(first)) == len(sheet.sample) and not any(" " in value for value in first)
    return 0 if 0 not in taken and are_distinct_words else None
