"""Benchmarks: how well each measure does on whole data sets."""

from sentsim_core.ui import data, shell, show
from sentsim_core.ui.sections import metric_table, threshold


def render() -> None:
    shell.open_page("benchmarks", "Benchmarks", [data.DATA, threshold.THRESHOLD, threshold.OBJECTIVE])
    data.picker()
    if dataset := data.load_or_offer(data.DATA.value):
        show.hint(data.about(dataset))
        metric_table.render(data.scored(dataset))


if __name__ == "__main__":
    from app import main

    main()
