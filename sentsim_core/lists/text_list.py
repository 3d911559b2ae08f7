"""A user's list of texts."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import Any

import pandas as pd

from sentsim_core.exceptions import InputError
from sentsim_core.tables import names, roles
from sentsim_core.tables.cells import content, unformatted
from sentsim_core.tables.inputs import NO_COLUMN, NO_LIMITS, InputFile, Limits, ReadOptions
from sentsim_core.tables.sheet import Sheet, SheetRow, as_sheet, open_cells
from sentsim_core.text import cleaning


@dataclass(frozen=True, eq=False)
class TextList:
    """Every row of the table counts, blank ones too."""

    sheet: Sheet
    column: int
    rows: Sequence[SheetRow]

    def _problem(self, row: SheetRow) -> str:
        text = content(row.cells[self.column]) if row.cells else ""
        if text and not row.is_data:
            return "It repeats the headings."
        return row.fault or (cleaning.problem(text, "A") or "").replace("Sentence A", "Its text")

    @cached_property
    def row_problems(self) -> list[str]:
        return list(map(self._problem, self.rows))

    @cached_property
    def texts(self) -> list[str]:
        """A row's is empty if it has a problem."""
        pairs = zip(self.rows, self.row_problems, strict=True)
        return ["" if problem else content(row.cells[self.column]) for row, problem in pairs]

    @cached_property
    def distinct(self) -> list[str]:
        return list(dict.fromkeys(filter(None, self.texts)))

    @cached_property
    def rows_of(self) -> dict[str, int]:
        """A row that has each text."""
        return {text: row for row, text in enumerate(self.texts)}

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(ascii(self.distinct).encode()).hexdigest()

    @cached_property
    def problems(self) -> list[str]:
        found = ((row, problem or row.doubt) for row, problem in zip(self.rows, self.row_problems, strict=True))
        return [f"{self.sheet.place(row.line)}: {text}" for row, text in found if text]

    def detected(self) -> dict[str, str]:
        return self.sheet.detected() | {"texts": self.sheet.heading(self.column)}

    def answer_columns(self, given: str | None = None) -> dict[str, int]:
        """Those that may hold answers or intents, by their plain headings, the likeliest first."""
        if given is None:
            found = roles.headed(self.sheet, names.ANSWERS, [self.column])
        else:
            found = [] if given.lower() == NO_COLUMN else [self.sheet.column(given)]
        return {names.plain(self.sheet.header[column]): column for column in found}

    def cells(self, column: int) -> list[str]:
        return [content(row.cells[column]) if row.cells else "" for row in self.rows]

    def with_columns(self, headings: Sequence[str], added: Iterable[Sequence[Any]]) -> Iterator[list[Any]]:
        yield self.sheet.header_with(headings)
        for row, cells in zip(self.rows, added, strict=True):
            yield [*(row.cells or [""] * len(self.sheet.header)), *cells]

    def frame(self, source: Any, headings: Sequence[str], added: Iterable[Sequence[Any]]) -> pd.DataFrame:
        """A DataFrame's or a Series' own values and index are kept."""
        header, *rows = self.with_columns(headings, added)
        made = pd.DataFrame([list(map(unformatted, row)) for row in rows], columns=header)
        if isinstance(source, pd.DataFrame | pd.Series):
            made = made.set_axis(source.index)
        if isinstance(source, pd.DataFrame):
            made = pd.concat([source, made[header[-len(headings) :]]], axis=1)
        made.attrs["problems"] = self.problems
        return made


def open_list(source: Any, options: ReadOptions, limits: Limits = NO_LIMITS) -> TextList:
    """`source` is a path, an InputFile, a DataFrame, or any texts."""
    if isinstance(source, pd.Series):
        source = source.to_frame("text" if source.name is None else source.name)
    elif isinstance(source, Iterable) and not isinstance(source, str | PathLike | InputFile | pd.DataFrame):
        source = pd.DataFrame({"text": list(source)}, dtype=object)
    if isinstance(source, pd.DataFrame) and source.empty:
        raise InputError("The list is empty. Give it at least one text.")
    name, cells = open_cells(source, options, limits, is_a_list=True)
    sheet = as_sheet(name, cells, options, limits)
    return TextList(sheet, roles.text(sheet), list(sheet.rows()))


def open_second_list(source: Any, options: ReadOptions, text_of_the_first: str | None) -> TextList:
    """The first list's column of texts is taken here too, if there is one of that heading."""
    if options.text is None and text_of_the_first and not text_of_the_first.isdecimal():
        with suppress(InputError):
            return open_list(source, replace(options, text=text_of_the_first))
    return open_list(source, options)
