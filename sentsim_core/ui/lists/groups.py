"""The duplicates in one list."""

from sentsim_core.lists.duplicates import Group, Grouping
from sentsim_core.render.html import Child, el, heading, hint, notice
from sentsim_core.ui import params, show
from sentsim_core.ui.lists import pairs
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports

_MOST_MEMBERS = 12


def _group(view: View, grouping: Grouping, group: Group) -> Child:
    found = grouping.found

    def text(one: str) -> Child:
        return [one, el("span.ss-muted", f" × {grouping.copies[one]:,}") if grouping.copies[one] > 1 else None]

    def member(at: int) -> Child:
        change = (
            pairs.undoing(found, at, True) if at in grouping.labels else pairs.labelling("Take out", found, [at], False)
        )
        return el(
            "div.member", el("div", text(found.pairs[at][0])), pairs.facts(view, found, at, grouping.threshold, change)
        )

    more = len(group.joined) - _MOST_MEMBERS
    may_be_split = 1 < len(group.joined) <= _MOST_MEMBERS
    split = pairs.labelling("Split the group", found, grouping.within(group), False) if may_be_split else None
    return [
        el("div.ss-chips", el("b", text(group.representative)), hint(f"{group.rows:,} rows"), split),
        map(member, group.joined[:_MOST_MEMBERS]),
        hint(f"The download has {more:,} more.") if more > 0 else None,
    ]


def _near_miss(view: View, grouping: Grouping, at: int) -> Child:
    found = grouping.found
    change: Child = None
    if at in grouping.labels:
        change = pairs.undoing(found, at, False)
    elif found.pairs[at][1] not in grouping.joined_by:
        change = pairs.labelling("Join them", found, [at], True)
    return [pairs.both(found, at), pairs.facts(view, found, at, grouping.threshold, change)]


def render(view: View, grouping: Grouping, controls_row: Child) -> None:
    found, sheet = grouping.found, grouping.listed.sheet
    titles = {"groups": f"Groups ({len(grouping.groups):,})", "misses": f"Near misses ({len(grouping.near_misses):,})"}
    if controls.chosen_tab(view, params.LIST_TAB, titles) == "groups":
        about = "The largest first. Each text is judged the same as the one in bold, which is the one that stays."
        listed = pairs.paged(view, grouping.groups, lambda group: _group(view, grouping, group), "There are none.")
    else:
        about = "A plain cosine would take these for duplicates. They were kept apart."
        listed = pairs.paged(view, grouping.near_misses, lambda at: _near_miss(view, grouping, at), "There are none.")
    show.block(
        "groups",
        notice(grouping.summary, "answer"),
        controls_row,
        controls.tabs(view, params.LIST_TAB, titles),
        hint(about),
        pairs.undoing_all(found, grouping.labels),
        el("div", listed),
        pairs.onward(lambda: found.as_pairs(dict.fromkeys(range(len(found.pairs))))) if found.pairs else None,
        heading("Take the result", "every row with its group, or just the rows that stay"),
    )
    rule = {"Rule": f"{found.measure.id} above {grouping.threshold:g}", "Signature": found.signature}
    exports.of_rows("groups", sheet, grouping.rows, rule, "all rows")
    exports.of_rows("without-duplicates", sheet, grouping.first_rows, rule, "without duplicates")
