"""The view: the one owner of all that a visitor has typed and chosen. The address is a picture of it."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar
from urllib.parse import quote_plus

from sentsim_core.exceptions import SentSimError
from sentsim_core.render.html import Target
from sentsim_core.storage.surrogates import encodable

T = TypeVar("T")
_LONGEST_IN_A_QUERY = 3000
"""A server refuses a very long address. A longer text stands in the fragment, which no server is sent."""
_quoted = lru_cache(maxsize=256)(quote_plus)
"""The text as it stands in an address. It is cached, since every link on a page repeats the page's texts."""


@dataclass(frozen=True, eq=False)
class Param(Generic[T]):
    """One value of the view."""

    name: str
    """In the address."""
    default: T
    parse: Callable[[str], T]
    scope: str = ""
    """Tells it from another page's value of the same name."""
    always: bool = False
    """It stands in the address even at its default."""
    in_address: bool = True
    private: bool = False
    """It is kept out of the browser's history too."""
    then: "Callable[[View], Changes] | None" = None
    """What else changes when the visitor changes it. It is given the view as it was."""
    stand_in: "Param[str] | None" = None
    """Another value that takes this one's place in the address and the history, while it is set."""

    @property
    def key(self) -> str:
        return f"{self.scope}.{self.name}" if self.scope else self.name


Changes = Mapping[Param[Any], object]
"""New values. None stands for the default."""


def written(value: object) -> str:
    if isinstance(value, bool):
        return "1" if value else ""
    return "" if value is None else encodable(str(value))


class View:
    def __init__(self, pages: Mapping[str, Sequence[Param[Any]]]) -> None:
        """`pages` has the values that each page shows, by its path."""
        self.page = ""
        self.problems: list[str] = []
        self._pages = pages
        self._params = {param.key: param for params in pages.values() for param in params}
        self._written: dict[Param[Any], str] = {}
        self._values: dict[Param[Any], Any] = {}

    def __getitem__(self, param: Param[T]) -> T:
        value: T = self._values.get(param, param.default)
        return value

    def report(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)

    def _set(self, param: Param[Any], value: object, *, keeps_the_old: bool) -> None:
        """A value that cannot be read is named, and the old one or the default takes its place."""
        parsed, text = param.default, written(value)
        try:
            parsed = param.default if value is None else param.parse(text)
        except (SentSimError, ValueError) as error:
            cause = str(error) if isinstance(error, SentSimError) else f"Cannot read {param.name}={text[:80]}."
            outcome = "left as it was" if keeps_the_old else "set back to its default"
            self.report(f"{cause} The value of “{param.name}” was {outcome}.")
            parsed = self[param] if keeps_the_old else parsed
        self._written.pop(param, None)
        self._values.pop(param, None)
        if parsed != param.default:
            self._written[param] = written(parsed)
            self._values[param] = parsed

    def put(self, changes: Changes, *, keeps_the_old: bool = False) -> None:
        """Set just these values."""
        for param, value in changes.items():
            self._set(param, value, keeps_the_old=keeps_the_old)

    def _consequences(self, changes: Changes) -> Changes:
        following: dict[Param[Any], object] = {}
        for param, value in changes.items():
            if param.then and written(param.default if value is None else value) != written(self[param]):
                following |= param.then(self)
        return following

    def change(self, changes: Changes, page: str | None = None) -> None:
        """What the visitor asked for, with all that follows from it."""
        following = self._consequences(changes)
        before = {param: self[param] for param in changes}
        self.put(changes, keeps_the_old=True)
        if any(self[param] != value for param, value in before.items()):
            self.put({param: value for param, value in following.items() if param not in changes})
        if page is not None and page in self._pages:
            self.page = page

    def param(self, key: str) -> Param[Any]:
        return self._params[key]

    def by_param(self, by_key: Mapping[str, object]) -> Changes:
        return {self._params[key]: value for key, value in by_key.items() if key in self._params}

    def open(self, path: str, query: Mapping[str, str]) -> None:
        """Show an address. The values of other pages stay as they are."""
        last_part = path.rstrip("/").rpartition("/")[2]
        self.page = last_part if last_part in self._pages else ""
        self.put({param: query.get(param.name) for param in self._pages[self.page] if param.in_address})

    def _is_pictured(self, param: Param[Any], changes: Changes) -> bool:
        stand_in = param.stand_in and changes.get(param.stand_in, self[param.stand_in])
        return not (param.private or stand_in)

    def values(self) -> Changes:
        """Those that are not at their defaults."""
        return dict(self._written)

    def picture(self) -> dict[str, Any]:
        """What the browser's history holds: the address, and the values of the other pages too."""
        values = {param.key: text for param, text in self._written.items() if self._is_pictured(param, {})}
        return {"page": self.page, "values": values, "address": self._address(self.page, {})}

    def restore(self, picture: Mapping[str, Any]) -> None:
        self.page = picture["page"] if picture["page"] in self._pages else ""
        self.put({param: picture["values"].get(key) for key, param in self._params.items() if not param.private})

    def _address(self, page: str, changes: Changes) -> str:
        """Relative, so that it holds behind a proxy."""
        query: list[str] = []
        fragment: list[str] = []
        values = {**self._written, **changes}
        for param in self._pages[page]:
            value = values.get(param)
            if (value is not None or param.always) and param.in_address and self._is_pictured(param, changes):
                text = written(param.default if value is None else value)
                (query if len(text) <= _LONGEST_IN_A_QUERY else fragment).append(f"{param.name}={_quoted(text)}")
        return f"./{page}?{'&'.join(query)}".removesuffix("?") + f"#{'&'.join(fragment)}".removesuffix("#")

    def link(self, changes: Changes, page: str | None = None) -> Target:
        """A click sends only these changes. The whole address is for opening the link in another tab."""
        by_key = {param.key: None if value is None else written(value) for param, value in changes.items()}
        address = self._address(self.page if page is None else page, {**self._consequences(changes), **changes})
        return Target(address, json.dumps({"set": by_key, "page": page}))
