"""An attempt to read what a visitor gave. It holds as much as could be read, so that a question can show the rows."""

from sentsim_core.datasets import native
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.datasets.pair_file import PairFile
from sentsim_core.exceptions import InputError
from sentsim_core.lists.text_list import TextList, list_in
from sentsim_core.tables.cells import Cells
from sentsim_core.tables.inputs import APP_LIMITS, InputFile, Limits, ReadOptions
from sentsim_core.tables.sheet import Sheet, as_sheet, open_cells

PASTED_PAIRS, PASTED_LIST = "Pasted rows", "The pasted list"
"""The names that pasted text goes by, as if it were a file."""
LIST_LIMITS = Limits(50_000_000, 50_000, "sentsim dedupe, or sentsim match")


class ReadAttempt:
    def __init__(self, source: InputFile, options: ReadOptions, *, is_a_list: bool = False) -> None:
        self.source = source
        self.options = options
        self.cells: Cells | None = None
        self.sheet: Sheet | None = None
        self.file: PairFile | None = None
        self.classes: list[str] = []
        self.dataset: Dataset | None = None
        self.listed: TextList | None = None
        self.error: InputError | None = None
        try:
            self._read_list() if is_a_list else self._read_pairs()
        except InputError as error:
            self.error = error

    def _read_pairs(self) -> None:
        name, self.cells = open_cells(self.source, self.options, APP_LIMITS, native.as_cells)
        self.sheet = as_sheet(name, self.cells, self.options, APP_LIMITS)
        self.file = PairFile(self.sheet)
        self.classes = [name for name, _ in self.file.label_counts.most_common(50)]
        self.dataset = self.file.dataset()

    def _read_list(self) -> None:
        name, self.cells = open_cells(self.source, self.options, LIST_LIMITS, is_a_list=True)
        self.sheet = as_sheet(name, self.cells, self.options, LIST_LIMITS)
        self.listed = list_in(self.sheet)
