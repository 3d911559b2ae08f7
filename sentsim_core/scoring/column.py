"""Some measures' scores on some pairs."""

from collections.abc import Mapping

from sentsim_core.stats.metrics import Floats


class Scores(dict[str, Floats]):
    """Each measure's scores, in the order of the pairs. NaN marks a pair that could not be scored."""

    def __init__(self, columns: Mapping[str, Floats], failures: Mapping[str, str]) -> None:
        super().__init__(columns)
        self.failures = dict(failures)
