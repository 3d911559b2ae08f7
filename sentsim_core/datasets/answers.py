"""A file of a model's answers, as `check` reads it. In a layout that is known, no column is guessed."""

import re
from dataclasses import replace

from sentsim_core.datasets.pair_file import PairFile, PairRow
from sentsim_core.datasets.references import References, alternatives
from sentsim_core.exceptions import InputError
from sentsim_core.tables import names, roles
from sentsim_core.tables.cells import content
from sentsim_core.tables.inputs import NO_COLUMN, Question
from sentsim_core.tables.sheet import Sheet

_OF_ANOTHER_ROLE = (*names.QUESTIONS, *names.REFERENCES, *names.CONTEXTS, *names.OUTPUTS)
_BETWEEN_DEEPEVALS_CONTEXTS = re.compile(r"\||deepeval_source=[^|]*?,deepeval_context=")
_LACKS = (
    "{} has no reference to check against, such as an expected answer or contexts. Add one, or name it with --a.",
    "{} has no answers to check: no column has a heading such as response or output. Name theirs with --b.",
)


def _is_filled(sheet: Sheet, column: int) -> bool:
    return any(content(row.cells[column]) not in ("", "[]") for row in sheet.data())


def _by_heading(sheet: Sheet) -> tuple[int | None, int | None]:
    """A reference, or else a source, and the model's output. A blank output is still the output."""
    a, b = (None if name is None else sheet.column(name) for name in (sheet.options.a, sheet.options.b))
    references, outputs = roles.headed(sheet, names.REFERENCES, [b]), roles.headed(sheet, names.OUTPUTS, [a])
    if sheet.cells.sides:
        references, outputs = ([sheet.column(side)] for side in sheet.cells.sides)
    sources = [*references, *roles.headed(sheet, names.CONTEXTS, [b])]
    if a is None:
        a = next((column for column in sources if _is_filled(sheet, column)), next(iter(sources), None))
    return a, next(iter(outputs), None) if b is None else b


def has_answers(sheet: Sheet) -> bool:
    return bool(roles.headed(sheet, names.OUTPUTS))


def _with_columns(sheet: Sheet, a: int | None, b: int | None) -> PairFile:
    name_a, name_b = (None if column is None else str(column + 1) for column in (a, b))
    return PairFile(replace(sheet, options=replace(sheet.options, a=name_a, b=name_b)))


def with_the_usual_columns(file: PairFile) -> PairFile:
    """The reference as A and the answer as B. A question, a source or a stray column never stands in for either."""
    sheet, known = file.sheet, _by_heading(file.sheet)
    as_any_pairs = names.sentence_columns(sheet.header)
    if None in known and as_any_pairs and set(file.sentence_columns) == set(as_any_pairs):
        return file
    if known.count(None) == 1 and roles.headed(sheet, names.QUESTIONS) and roles.headed(sheet, names.CONTEXTS):
        raise InputError(_LACKS[known.index(None)].format(sheet.name))
    pair_file = _with_columns(sheet, *known)
    for side, column in enumerate(pair_file.sentence_columns):
        if known[side] is None and names.plain(sheet.header[column]) in _OF_ANOTHER_ROLE:
            raise InputError(_LACKS[side].format(sheet.name))
    a, b = pair_file.sentence_columns
    blank = [column for column, heading in enumerate(sheet.header) if heading and not sheet.values(column)]
    if None in known and (unnamed := [column for column in blank if column not in known]):
        question = f"The column “{sheet.heading(unnamed[0])}” is blank. Which two are to be compared?"
        raise Question(question, "--a", str(a + 1), "--b", str(b + 1))
    if not _is_filled(sheet, a) and not any(row.fault for row in sheet.data()):
        raise InputError(_LACKS[0].format(sheet.name))
    return pair_file


def question_column(file: PairFile) -> int | None:
    sheet = file.sheet
    if sheet.options.question is not None:
        return None if sheet.options.question.lower() == NO_COLUMN else sheet.column(sheet.options.question)
    return next(iter(roles.headed(sheet, names.QUESTIONS, file.sentence_columns)), None)


def id_column(file: PairFile) -> int | None:
    return roles.identifier(file.sheet, [*file.sentence_columns, question_column(file)])


def has_only_contexts(file: PairFile) -> bool:
    return names.plain(file.sheet.header[file.sentence_columns[0]]) in names.CONTEXTS


def detected(file: PairFile) -> dict[str, str]:
    columns = {"question": question_column(file), "ids": id_column(file)}
    return file.detected() | {
        role: file.sheet.heading(column) for role, column in columns.items() if column is not None
    }


def requirements(file: PairFile, row: PairRow) -> list[list[tuple[str, str]]]:
    """The row's pairs of a reference and the answer. It passes if one pair of each list does."""
    headings = list(map(names.plain, file.sheet.header))
    of_a, of_b = (headings[column] for column in file.sentence_columns)
    answer = str(row.b) if of_b in names.OUTPUTS else row.b  # A model's output is one text, though it be a list.
    if of_a in names.CONTEXTS:
        source = "\n\n".join(row.a.texts) if isinstance(row.a, References) else row.a
        is_deepevals = "actualoutput" in headings
        return [alternatives(_BETWEEN_DEEPEVALS_CONTEXTS.sub("\n\n", source) if is_deepevals else source, answer)]
    groups = row.a.groups if isinstance(row.a, References) else [(row.a,)]
    return [[pair for reference in group for pair in alternatives(reference, answer)] for group in groups]
