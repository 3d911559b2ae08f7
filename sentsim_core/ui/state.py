"""The view: values that widgets change, that last across pages, and that the address holds.

Streamlit's own `bind="query-params"` drops an invalid value in silence and only holds what a visible widget
holds. A link here must name what is wrong with it, and must carry settings whose panel is closed.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from urllib.parse import parse_qsl

import streamlit as st

from sentsim_core.errors import InputError, SentSimError, unknown
from sentsim_core.settings import fraction
from sentsim_core.ui.draw.html import address

T = TypeVar("T")


def _values() -> dict[str, Any]:
    values: dict[str, Any] = st.session_state.setdefault("view", {})
    return values


@dataclass(frozen=True)
class Param(Generic[T]):
    """One value of the view. Pages share it, unless they give it different scopes."""

    name: str
    default: T
    parse: Callable[[str], T]
    scope: str = ""
    always: bool = False
    """Stands in the address even at its default."""

    @property
    def key(self) -> str:
        return f"{self.scope}_{self.name}".lstrip("_")

    @property
    def value(self) -> T:
        value: T = _values().get(self.key, self.default)
        return value

    def set(self, value: T) -> None:
        _values()[self.key] = value
        st.session_state["view_is_ahead"] = True

    def widget(self, then: Callable[[], None] = lambda: None) -> dict[str, Any]:
        """The arguments that tie a widget to this value."""
        return tied(self.key, self.value, self.set, then)


def tied(key: str, value: T, keep: Callable[[T], None], then: Callable[[], None] = lambda: None) -> dict[str, Any]:
    """The arguments for a widget that shows `value` and hands a change to `keep`."""
    # A widget on another page is a new one, even under the same key. Else a value is sent only if it must be, since
    # sending it overwrites what the visitor is typing.
    page, drawn_on = st.session_state["showing"][0], st.session_state.setdefault("drawn_on", {})
    if drawn_on.get(key) != page or key not in st.session_state or st.session_state[key] != value:
        st.session_state[key], drawn_on[key] = value, page

    def changed() -> None:
        keep(st.session_state[key])
        then()

    return {"key": key, "on_change": changed}


def text(name: str, default: str = "", scope: str = "", *, always: bool = False) -> Param[str]:
    return Param(name, default, str, scope, always)


def choice(name: str, default: str, kind: str, valid: Callable[[], Collection[str]], scope: str = "") -> Param[str]:
    def parse(written: str) -> str:
        if written != default and written not in valid():
            raise unknown(kind, written, valid())
        return written

    return Param(name, default, parse, scope)


def share(name: str, default: float, scope: str = "") -> Param[float]:
    return Param(name, default, lambda written: fraction(name, float(written)), scope)


def flag(name: str, scope: str = "") -> Param[bool]:
    return Param(name, False, lambda written: written.lower() in ("1", "true", "yes"), scope)


def written(params: Iterable[Param[Any]]) -> dict[str, str]:
    """The values as they stand in an address."""
    values = _values()
    return {
        param.name: "1" if value is True else str(value)
        for param in params
        if (value := values.get(param.key, param.default)) != param.default or param.always
    }


def _adopt(params: Iterable[Param[Any]], given: Mapping[str, str]) -> list[str]:
    problems = []
    for param in params:
        try:
            param.set(param.parse(given[param.name]) if param.name in given else param.default)
        except (SentSimError, ValueError) as error:
            param.set(param.default)
            cause = (
                str(error) if isinstance(error, SentSimError) else f"Cannot read {param.name}={given[param.name][:80]}."
            )
            problems.append(f"{cause} The link's {param.name} was set back to its default.")
    return problems


def begin(page: str, params: Collection[Param[Any]]) -> list[str]:
    """Take the view from a link that was followed or an address that was opened. Returns what was wrong with it."""
    here = (page, st.query_params.to_dict())
    before = st.session_state.get("published")
    problems = []
    if followed := st.session_state.pop("followed", None):
        target, _, query = followed.removeprefix("./").partition("?")
        given = dict(parse_qsl(query, keep_blank_values=True))
        if target != page:
            st.switch_page(st.session_state["pages"][target], query_params=given)
        problems = _adopt(params, given)
    elif here != before:
        same_page = before is not None and before[0] == page
        # The menu opens a page with a bare address, and the view is kept. Back and Forward bring another view.
        if (not st.session_state.get("view_is_ahead")) if same_page else here[1]:
            problems = _adopt(params, here[1])
    st.session_state["showing"] = (page, params)
    publish()
    return problems


def publish() -> None:
    """Write the view into the address."""
    page, params = st.session_state["showing"]
    values = written(params)
    if values != st.query_params.to_dict():
        st.query_params.from_dict(values)
    st.session_state["published"] = (page, values)
    st.session_state["view_is_ahead"] = False


def here(**changes: str) -> str:
    """A link to this view, with some changes."""
    page, params = st.session_state["showing"]
    return address(page, written(params) | changes)


def follow(href: str) -> None:
    """Go to one of our links at the start of the next run."""
    if href.removeprefix("./").partition("?")[0] not in st.session_state["pages"]:
        raise InputError(f"There is no page at {href[:80]}.")
    st.session_state["followed"] = href
