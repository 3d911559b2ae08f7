"""Where the table starts in a grid, whether it has headings, and which columns hold what."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import fmean

from sentsim_core.errors import InputError, unknown
from sentsim_core.tables import labels, names
from sentsim_core.tables.inputs import NO_LABEL, Ambiguous, Cells, Line, ReadOptions

_SAMPLE = 300


@dataclass(frozen=True)
class Placement:
    """The table's place in the grid."""

    header: list[str]
    header_line: int
    """0 if the headings are not a row of the grid."""
    first_line: int
    left: int
    titles: list[str]
    sample: list[list[str]]
    named: bool

    def column(self, given: str) -> int:
        """By its heading, in any case, or by its number from 1."""
        for headings, wanted in ((self.header, given), (list(map(names.plain, self.header)), names.plain(given))):
            if wanted and wanted in headings:
                return headings.index(wanted)
        if given.isdecimal() and 1 <= int(given) <= len(self.header):
            return int(given) - 1
        raise unknown("column", given, self.header)

    def values(self, column: int) -> list[str]:
        return _values(self.sample, column)


def _values(rows: Sequence[Sequence[str]], column: int) -> list[str]:
    return [text for row in rows if column < len(row) and (text := row[column].strip())]


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(text.strip()) for text in cells)


def _is_label(text: str) -> bool:
    tidied = labels.tidy(text)
    return not tidied or labels.number(tidied) is not None or labels.binary(tidied) is not None


def _mostly(flags: Sequence[bool]) -> bool:
    return bool(flags) and fmean(flags) >= 0.75


def _is_punctuated(text: str) -> bool:
    return text.rstrip("\"'”’ ").endswith((".", "?", "!", "。"))


def _is_sentence(text: str) -> bool:
    return len(text.split()) > 3 or _is_punctuated(text)


def _has_header(line: int, first: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    heads = {at: text.strip() for at, text in enumerate(first) if text.strip()}
    typed = [at for at in heads if _mostly(list(map(_is_label, _values(body, at))))]
    if list(heads.values()) == [str(n) for n in range(len(heads))]:
        return True  # pandas' default headings
    if any(names.plain(heads[at]) in names.LABELS[:10] for at in typed):
        return True
    if any(not _is_label(heads[at]) for at in typed):
        return sum(_is_punctuated(heads[at]) and " " in heads[at] for at in heads if at not in typed) < 2
    if typed or not body or any(map(_is_sentence, heads.values())):
        return False
    if any(names.plain(text) in names.LABELS + names.GRADES for text in heads.values()):
        return True
    if sum(_mostly(list(map(_is_sentence, _values(body, at)))) for at in heads) > 1:
        return True
    raise Ambiguous(
        f"Is line {line} a row of headings, or a pair? Give its number if it is headings, or else 0.", "header", "0"
    )


def _start(sample: Sequence[Line], choices: ReadOptions) -> tuple[int, bool]:
    """The index of the table's first row in the sample, and whether it holds headings."""
    numbers = [number for number, _ in sample]
    if choices.header:
        if choices.header not in numbers:
            raise InputError(
                f"Line {choices.header} is empty or too far down, so it cannot hold the headings. Give another."
            )
        return numbers.index(choices.header), True
    if choices.header is None:
        wanted = {names.plain(name) for name in (choices.a, choices.b) if name and not name.isdecimal()}
        for at, (_, cells) in enumerate(sample[:40]):
            if names.sentence_columns(cells) or (wanted and wanted <= set(map(names.plain, cells))):
                return at, True
    usual = max(2, max(Counter(_filled(cells) for _, cells in sample).items(), key=lambda item: item[::-1])[0])
    # A title has fewer cells than the table. A first pair with one blank cell is no title.
    at = next(
        (
            at
            for at, (_, cells) in enumerate(sample)
            if _filled(cells) >= usual or (_filled(cells) > 1 and len(cells) >= usual)
        ),
        0,
    )
    if choices.header is None and _has_header(*sample[at], [cells for _, cells in sample[at + 1 :]]):
        return at, True
    # Without headings to mark the start, a row with a sentence is kept, and reported if it is no pair.
    while at and (_filled(sample[at - 1][1]) > 1 or any(map(_is_punctuated, sample[at - 1][1]))):
        at -= 1
    return at, False


def find_frame(grid: Cells, choices: ReadOptions, name: str) -> Placement:
    sample = list(islice((line for line in grid.lines() if _filled(line[1])), _SAMPLE))
    if not sample:
        raise InputError(f"{name} has no rows. Give a table with two sentences in a row.")
    if grid.header is not None:
        return Placement(grid.header, 0, 1, 0, [], [cells for _, cells in sample], True)
    at, named = _start(sample, choices)
    rows, line = [cells for _, cells in sample[at:]], sample[at][0]
    if named and rows[1:] and all(len(cells) == len(rows[0]) + 1 and cells[-1].strip() for cells in rows[1:]):
        firsts = [cells[0].strip() for cells in rows[1:]]
        if all(map(str.isdecimal, firsts)) and names.sentence_columns(rows[0]) in ((0, 1), (1, 2)):
            rows[0] = ["", *rows[0]]  # R gives its row numbers no heading.
    used = {column for cells in rows for column, text in enumerate(cells) if text.strip()}
    left = min(used)
    usual = Counter(map(len, rows)).most_common(1)[0][0]
    right = max(column for column in used if column < max(len(rows[0]), 0 if named else usual)) + 1
    rows = [cells[left:] for cells in rows]
    header = (
        [text.strip() for text in rows[0][: right - left]]
        if named
        else [f"column{n}" for n in range(1, right - left + 1)]
    )
    titles = [" ".join(filter(None, map(str.strip, cells))) for _, cells in sample[:at]]
    return Placement(header, line * named, line + named, left, titles, rows[named:], named)


def sentence_columns(frame: Placement, choices: ReadOptions) -> tuple[int, int]:
    a, b = (None if given is None else frame.column(given) for given in (choices.a, choices.b))
    if a is None or b is None:
        texts = [
            at
            for at in range(len(frame.header))
            if (found := frame.values(at)) and not _mostly(list(map(_is_label, found)))
        ]
        texts = [at for at in texts if names.plain(frame.header[at]) not in names.LABELS + names.IDS]
        wordy = [at for at in texts if fmean(len(text.split()) for text in frame.values(at)) >= 2]
        longest = [at for at in wordy if _mostly(list(map(_is_sentence, frame.values(at))))]
        everything = [
            at
            for at, name in enumerate(frame.header)
            if names.plain(name) not in names.LABELS + names.GRADES + names.IDS
        ]
        usual = list(names.sentence_columns(frame.header) or ())
        # A usual heading may stand over ids or language codes, with the sentences elsewhere.
        usual = [] if len(longest) > 1 and set(usual).isdisjoint(wordy) else usual
        guesses = [usual, longest, wordy, texts, everything if texts else []]
        rest = next(
            (rest for guess in guesses if len(rest := [at for at in guess if at not in (a, b)]) == [a, b].count(None)),
            None,
        )
        if rest is None and len(texts) < 2:
            raise InputError(
                f"There are not two columns of text among: {', '.join(frame.header)[:300]}. Give a table with "
                "two sentences in a row, or name the columns (--a and --b)."
            )
        if rest is None:
            raise Ambiguous(
                "Which two columns hold the sentences? There is text in: "
                f"{', '.join(frame.header[at] for at in texts)[:300]}.",
                "a",
                f"{texts[0] + 1} --b {texts[1] + 1}",
            )
        a, b = rest.pop(0) if a is None else a, rest.pop(0) if b is None else b
    if a == b:
        raise InputError(f"Both sentences are set to the column “{frame.header[a]}”. Choose two columns.")
    return a, b


def label_columns(frame: Placement, choices: ReadOptions, taken: Sequence[int]) -> tuple[int | None, int | None]:
    """The label column, and a column of grades beside it, as SICK has."""
    if choices.label is not None:
        return None if choices.label.lower() == NO_LABEL else frame.column(choices.label), None
    free = {names.plain(heading): at for at, heading in reversed(list(enumerate(frame.header))) if at not in taken}
    usual, grades = ([free[name] for name in known if name in free] for known in (names.LABELS, names.GRADES))
    yes_or_no = [at for at in usual if _mostly([labels.binary(labels.tidy(v)) is not None for v in frame.values(at)])]
    label, grade = next(iter(yes_or_no + usual), None), next(iter(grades), None)
    if grade is not None and yes_or_no and choices.cutoff is not None:
        return grade, None
    if label is not None or grade is not None:
        return (grade, None) if label is None else (label, grade)
    tidied = {
        at: list(filter(None, map(labels.tidy, frame.values(at))))
        for name, at in free.items()
        if not name.endswith("id")
    }
    found = [
        at for at, values in tidied.items() if values and all(labels.binary(value) is not None for value in values)
    ]
    if not found and not frame.named:
        found = [at for at, values in tidied.items() if at > min(taken) and values and _may_be_labels(values)]
    if len(found) > 1:
        raise Ambiguous(
            f"Which column holds the labels: {' or '.join(frame.header[at] for at in sorted(found))}?",
            "label",
            f"{min(found) + 1}, or --label none",
        )
    return next(iter(found), None), None


def _may_be_labels(values: Sequence[str]) -> bool:
    """Grades, or a few classes that recur."""
    grades = [labels.number(value) for value in values]
    return all(grade is not None and 0 <= grade <= 10 for grade in grades) or len(set(values)) <= min(
        5, len(values) / 2
    )
