"""Where a table starts, and whether its first row holds headings. What the rules cannot tell is asked."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from sentsim_core.exceptions import InputError
from sentsim_core.tables import names
from sentsim_core.tables.inputs import Question, ReadOptions
from sentsim_core.tables.labels import is_value

Rows = Sequence[Sequence[str]]
_MOST_TITLES = 40


def filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def values(rows: Rows, column: int) -> list[str]:
    return [row[column] for row in rows if column < len(row) and row[column]]


def mostly(test: Callable[[str], bool], texts: Sequence[str]) -> bool:
    return bool(texts) and sum(map(test, texts)) >= 0.75 * len(texts)


def _is_punctuated(text: str) -> bool:
    return text.rstrip("\"'”’ ").endswith((".", "?", "!", "。"))


def is_sentence(text: str) -> bool:
    return len(text.split()) > 3 or _is_punctuated(text)


def _is_a_heading(text: str) -> bool:
    """Whether it is a usual heading, a letter, or a name as programs write them."""
    return names.plain(text) in names.KNOWN or bool(re.fullmatch(r"[B-HJ-Zb-z]|[A-Za-z]+(_\w+|\d)", text))


def _has_headings(line: int, first: Sequence[str], body: Rows) -> bool:
    heads = {column: text for column, text in enumerate(first) if text}
    if list(heads.values()) == [str(number) for number in range(max(2, len(heads)))]:
        return True  # As pandas numbers its columns.
    over_values = [column for column in heads if mostly(is_value, values(body, column))]
    over_text = [column for column in heads if column not in over_values]
    if any(not is_value(heads[column]) for column in over_values):
        has_sentences = sum(_is_punctuated(heads[column]) and " " in heads[column] for column in over_text) > 1
        return not has_sentences or any(_is_a_heading(heads[column]) for column in over_values)
    if over_values or not body or any(map(_is_punctuated, heads.values())):
        return False
    if not any(map(is_sentence, heads.values())) and any(map(_is_a_heading, heads.values())):
        return True
    is_unlike_the_rest = any(mostly(_is_punctuated, values(body, column)) for column in heads)
    if not is_unlike_the_rest and (len(heads) == 1 or any(map(is_sentence, heads.values()))):
        return False
    if len(heads) == 1 and is_sentence(*heads.values()):
        return False
    question = f"Does line {line} hold headings (give {line}), or is it a row like the rest (give 0)?"
    raise Question(question, "--header", "0")


def _named_row(rows: Rows, options: ReadOptions) -> int | None:
    """The first row with the usual headings of two sentences, or with those that the user gave."""
    given = [name for name in (options.a, options.b, options.text) if name and not name.isdecimal()]
    for at, row in enumerate(rows[:_MOST_TITLES]):
        if given and set(map(names.plain, given)) <= set(map(names.plain, row)):
            return at
        if columns := names.sentence_columns(row):
            # "left, right" may be a pair of words among others.
            follows_its_like = at > 0 and filled(rows[at - 1]) >= filled(row)
            are_words = all(row[column].isalpha() for column in columns)
            has_a_value = any(is_value(text) and not text.isalpha() for text in row if text)
            if not (are_words and (follows_its_like or has_a_value)):
                return at
    return None


def find_start(numbers: Sequence[int], rows: Rows, options: ReadOptions) -> tuple[int, bool]:
    """Which of these filled rows is the table's first, and whether it holds headings."""
    if options.header:
        if options.header not in numbers:
            raise InputError(f"Line {options.header} is empty or too far down to hold the headings. Give another.")
        return numbers.index(options.header), True
    if options.header is None and (named := _named_row(rows, options)) is not None:
        return named, True

    # A title has fewer cells than the table. A first row with one blank cell is no title.
    usual = max(Counter(map(filled, rows)).items(), key=lambda item: (item[1], item[0]))[0]
    at = next(at for at, row in enumerate(rows) if filled(row) >= usual or (filled(row) > 1 and len(row) >= usual))
    if options.header is None and _has_headings(numbers[at], rows[at], rows[at + 1 :]):
        return at, True
    return 0, False
