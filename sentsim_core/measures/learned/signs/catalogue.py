"""The signs that are features in their own right, by id."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sentsim_core.measures.learned.signs import views
from sentsim_core.measures.learned.signs.firing import Firing
from sentsim_core.pair import Pair


class Sign(NamedTuple):
    title: str
    find: Callable[[Pair], Firing | None]


SIGNS = {
    "numbers_conflict": Sign("Conflicting numbers", views.conflicting_numbers),
    "negation": Sign("Negation on one side", partial(views.on_one_side, views.negations)),
    "antonyms": Sign("Antonyms", views.opposites),
    "hedge": Sign("Hedge on one side", partial(views.on_one_side, views.hedges)),
    "roles": Sign("Exchanged roles", views.exchanged_roles),
}
