"""A way to change each guess about a file, and to name its columns of scores."""

import json
from dataclasses import asdict, replace

from sentsim_core.render.html import Child, Html, chip, el, hint
from sentsim_core.tables import roles
from sentsim_core.tables.delimited import SEPARATORS
from sentsim_core.tables.inputs import NO_COLUMN, ReadOptions
from sentsim_core.ui import actions, params
from sentsim_core.ui.view import Changes, View
from sentsim_core.ui.widgets import controls
from sentsim_core.workspace.project import ReadAttempt

_ENCODINGS = "utf-8 cp1252 utf-16 mac-roman cp1250 cp1251 iso-8859-15 cp850 gb18030 shift-jis".split()
_QUOTES = {"yes": True, "no": False}
_MOST_COLUMNS = 12


def _listed(view: View, name: str) -> list[str]:
    return list(json.loads(view[params.READING[name]] or "[]"))


def options(view: View) -> ReadOptions:
    values = {name: view[param] for name, param in params.READING.items()}
    values |= {name: tuple(_listed(view, name)) or None for name in ("positive", "scores")}
    values["quotes"] = _QUOTES.get(values["quotes"])
    return ReadOptions(**values)


def showing(chosen: ReadOptions) -> Changes:
    """The other way round."""
    values: dict[str, object] = {
        name: json.dumps(one) if isinstance(one, tuple) else one for name, one in asdict(chosen).items()
    }
    values["quotes"] = next((word for word, answer in _QUOTES.items() if answer is chosen.quotes), None)
    return {param: values[name] for name, param in params.READING.items()}


@actions.action
def use_as_scores(view: View, column: str, way: str) -> None:
    others = [given for given in _listed(view, "scores") if given.removesuffix(roles.LOWER) != column]
    wanted = {"higher": [column], "lower": [column + roles.LOWER]}.get(way, [])
    view.change({params.READING["scores"]: json.dumps(others + wanted)})


def own_scores(view: View, attempt: ReadAttempt) -> Html:
    ways = {"": "Not my scores", "higher": "My scores: higher is similar", "lower": "My scores: lower is similar"}
    given = {
        one.removesuffix(roles.LOWER): "lower" if one.endswith(roles.LOWER) else "higher"
        for one in _listed(view, "scores")
    }
    offered = roles.may_be_scores(attempt.file.sheet)[:_MOST_COLUMNS] if attempt.file else []
    menus = [
        controls.select_for(
            actions.call(use_as_scores, name), f"scores-{at}", f"Column {name}", given.get(name, ""), ways
        )
        for at, name in enumerate(dict.fromkeys([*offered, *given]))
    ]
    about = None if given else hint("Has your own model scored the pairs? Name its column, to audit it.")
    return el("div", controls.row(menus, about) if menus else None)


def _choice(view: View, name: str, label: str, options: dict[str, str]) -> Html:
    return controls.select(view, params.READING[name], label, {"": "As detected", **options})


def _format_controls(view: View, attempt: ReadAttempt) -> Child:
    grid = attempt.cells
    sheets = grid.sheets if grid else getattr(attempt.error, "sheets", [])
    shown: list[Child] = []
    if sheets:
        shown.append(_choice(view, "sheet", "Sheet", {name: name for name in sheets}))
    elif grid is None or grid.is_delimited:
        shown += [
            controls.text(view, params.READING["separator"], "Separator", ", ".join(SEPARATORS), live=False),
            _choice(view, "quotes", "Quotation marks", {"yes": "enclose cells", "no": "are text"}),
        ]
    if not sheets and (grid is None or "encoding" in grid.detected):
        shown.append(_choice(view, "encoding", "Encoding", {name: name for name in _ENCODINGS}))
    if grid is None or grid.header is None:
        shown.append(controls.number(view, params.READING["header"], "Line of the headings (0 for none)", min="0"))
    return shown


def _classes(view: View, classes: list[str]) -> Html:
    similar = _listed(view, "positive")

    def toggle(name: str) -> Html:
        after = sorted(set(similar) ^ {name})
        target = view.link({params.READING["positive"]: json.dumps(after)})
        return chip(target, name[:40], name in similar, data_derived="")

    cutoff = controls.number(view, params.READING["cutoff"], "Or the lowest similar grade", step="any")
    chips = el("div.ss-control", el("span", "Classes that count as similar"), el("div.ss-chips", map(toggle, classes)))
    return controls.row(chips, cutoff)


def form(view: View, attempt: ReadAttempt) -> Html:
    header = attempt.file.sheet.header if attempt.file else []
    columns = {str(number): f"{number}: {name}" for number, name in enumerate(header, 1)}
    is_open = (
        attempt.error is not None
        or replace(attempt.choices, scores=None) != ReadOptions()
        or (attempt.cells and attempt.cells.warnings)
    )
    return el(
        "details.ss-details",
        el("summary", "Change how it is read"),
        controls.row(_format_controls(view, attempt)),
        controls.row(
            _choice(view, "a", "Column of sentence A", columns),
            _choice(view, "b", "Column of sentence B", columns),
            _choice(view, "label", "Column of labels", columns | {NO_COLUMN: "No labels"}),
            _choice(view, "id", "Column of your ids", columns | {NO_COLUMN: "No ids"}),
        ),
        _classes(view, attempt.classes) if attempt.classes else None,
        open="" if is_open else None,
        id="reading",
    )
