"""A user's list of texts."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple

import pandas as pd

from sentsim_core.exceptions import InputError
from sentsim_core.lists.boilerplate import Stripped, strip
from sentsim_core.tables import names, roles
from sentsim_core.tables.cells import content, unformatted
from sentsim_core.tables.inputs import NO_COLUMN, InputFile, ReadOptions
from sentsim_core.tables.sheet import Sheet, SheetRow, as_sheet, open_cells
from sentsim_core.text import cleaning

_BETWEEN_COLUMNS = " | "


class ListText(NamedTuple):
    """What is compared of a row."""

    shown: str
    fields: tuple[str, ...]
    """What each of its columns says, less what was set aside."""
    scope: str
    """It is compared only with items of the same scope."""

    @property
    def said(self) -> str:
        return " ".join(self.fields)


@dataclass(frozen=True, eq=False)
class TextList:
    """Every row of the table counts, blank ones too."""

    sheet: Sheet
    column: int
    rows: Sequence[SheetRow]
    more_columns: Sequence[int] = ()
    """Rows are duplicates only if each of these is too."""
    within: int | None = None
    """Only rows that agree in this column are compared."""

    @cached_property
    def _stripped(self) -> list[Stripped]:
        columns = (dict.fromkeys(self.cells(column)) for column in (self.column, *self.more_columns))
        return [strip([text for text in texts if len(text) <= cleaning.MAX_TEXT_CHARACTERS]) for texts in columns]

    @cached_property
    def _row_items(self) -> list[ListText]:
        rows = zip(*map(self.cells, (self.column, *self.more_columns)), strict=True)
        scopes = [""] * len(self.rows) if self.within is None else self.cells(self.within)
        return [
            ListText(
                _BETWEEN_COLUMNS.join(cells),
                tuple(column.said.get(cell, cell) for cell, column in zip(cells, self._stripped, strict=True)),
                scope,
            )
            for cells, scope in zip(rows, scopes, strict=True)
        ]

    def _problem(self, row: SheetRow, item: ListText) -> str:
        if item.said and not row.is_data:
            return "It repeats the headings."
        if self.within is not None and item.said and not item.scope:
            return f"Its “{self.sheet.heading(self.within)}” is blank, so it is compared with no other row."
        return row.fault or (cleaning.problem(item.said, "A") or "").replace("Sentence A", "Its text")

    @cached_property
    def row_problems(self) -> list[str]:
        return list(map(self._problem, self.rows, self._row_items))

    @cached_property
    def texts(self) -> list[str]:
        """Each row's text with its scope, so that equal texts are duplicates. It is empty if the row has a problem."""
        return [
            "" if problem else item.shown + (f" ({item.scope})" if item.scope else "")
            for item, problem in zip(self._row_items, self.row_problems, strict=True)
        ]

    @cached_property
    def items(self) -> dict[str, ListText]:
        """The items by their texts, in order."""
        return {text: item for text, item in zip(self.texts, self._row_items, strict=True) if text}

    @property
    def set_aside(self) -> str:
        return "; ".join(one.describe() for one in self._stripped if one.set_aside)

    @cached_property
    def distinct(self) -> list[str]:
        return list(dict.fromkeys(filter(None, self.texts)))

    @cached_property
    def rows_of(self) -> dict[str, int]:
        """A row that has each text."""
        return {text: row for row, text in enumerate(self.texts)}

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(ascii(self.items).encode()).hexdigest()

    @cached_property
    def problems(self) -> list[str]:
        problems = ((row, problem or row.doubt) for row, problem in zip(self.rows, self.row_problems, strict=True))
        return [f"{self.sheet.place(row.line)}: {text}" for row, text in problems if text]

    def detected(self) -> dict[str, str]:
        detected = {"texts": " and ".join(map(self.sheet.heading, (self.column, *self.more_columns)))}
        detected |= {} if self.within is None else {"within": self.sheet.heading(self.within)}
        return self.sheet.detected() | detected | ({"set aside": self.set_aside} if self.set_aside else {})

    def answer_columns(self, given: str | None = None) -> dict[str, int]:
        """The columns that may hold answers or intents, by their plain headings, the likeliest first."""
        if given is None:
            columns = roles.headed(self.sheet, names.ANSWERS, [self.column])
        else:
            columns = [] if given.lower() == NO_COLUMN else [self.sheet.column(given)]
        return {names.plain(self.sheet.header[column]): column for column in columns}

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
        made.attrs["set_aside"] = self.set_aside
        return made


def list_in(sheet: Sheet) -> TextList:
    more = list(map(sheet.column, sheet.options.more_texts or ()))
    within = None if sheet.options.within is None else sheet.column(sheet.options.within)
    return TextList(sheet, roles.text(sheet), list(sheet.rows()), more, within)


def open_list(source: Any, options: ReadOptions) -> TextList:
    """`source` is a path, an InputFile, a DataFrame, or any texts."""
    if isinstance(source, pd.Series):
        source = source.to_frame("text" if source.name is None else source.name)
    elif isinstance(source, Iterable) and not isinstance(source, str | PathLike | InputFile | pd.DataFrame):
        source = pd.DataFrame({"text": list(source)}, dtype=object)
    if isinstance(source, pd.DataFrame) and source.empty:
        raise InputError("The list is empty. Give it at least one text.")
    name, cells = open_cells(source, options, is_a_list=True)
    return list_in(as_sheet(name, cells, options))


def open_second_list(source: Any, options: ReadOptions, first: ReadOptions) -> TextList:
    """The first list's columns are taken here too, if there are some of those headings."""
    options = replace(options, within=first.within, more_texts=first.more_texts)
    if options.text is None and first.text and not first.text.isdecimal():
        with suppress(InputError):
            return open_list(source, replace(options, text=first.text))
    return open_list(source, options)
