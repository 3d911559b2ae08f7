"""A file read as far as it would go."""

from sentsim_core.datasets import native
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.datasets.pair_file import PairFile
from sentsim_core.errors import InputError
from sentsim_core.tables.cells import Cells
from sentsim_core.tables.inputs import APP_LIMITS, InputFile, ReadOptions
from sentsim_core.tables.sheet import as_sheet, open_cells

PASTED = "Pasted rows"
"""The name of a file that is none."""


class Attempt:
    def __init__(self, source: InputFile, choices: ReadOptions) -> None:
        self.source = source
        self.choices = choices
        self.cells: Cells | None = None
        self.file: PairFile | None = None
        self.dataset: Dataset | None = None
        self.error: InputError | None = None
        self.classes: list[str] = []
        try:
            name, self.cells = open_cells(source, choices, APP_LIMITS, native.as_cells)
            self.file = PairFile(as_sheet(name, self.cells, choices, APP_LIMITS))
            self.classes = [name for name, _ in self.file.label_counts.most_common(50)]
            self.dataset = self.file.dataset()
        except InputError as error:
            self.error = error
