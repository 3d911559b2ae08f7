"""The visitor's acts, which are all that changes the view. `assets/bridge.js` is the other end.

The browser numbers its acts, and sends each again until it is confirmed, so none is lost and none is done twice.
"""

import json
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import streamlit as st

from sentsim_core.errors import SentSimError
from sentsim_core.ui import params, show, visit
from sentsim_core.ui.view import Changes, View

Action = Callable[..., None]
_ACTIONS: dict[str, Action] = {}


def _name(function: Action) -> str:
    return f"{function.__module__.removeprefix('sentsim_core.ui.')}.{function.__name__}"


def action(function: Action) -> Action:
    """Lets a button or a control call this with the view, its own arguments, and a control's value."""
    _ACTIONS[_name(function)] = function
    return function


def call(function: Action, *arguments: object) -> str:
    """The act that calls an action."""
    return json.dumps({"call": _name(function), "arguments": arguments})


def _do(view: View, act: Mapping[str, Any]) -> None:
    match act:
        case {"restore": {"page": str(), "values": dict()} as picture}:
            view.restore(picture)
        case {"open": str(address)}:
            view.open(urlsplit(address).path, dict(parse_qsl(urlsplit(address).query, keep_blank_values=True)))
        case {"set": dict(values), "page": page}:
            view.change(view.by_param(values), page)
        case {"param": str(key), "value": str(value)}:
            view.change(view.by_param({key: value}))
        case {"call": str(name), "arguments": list(arguments), "value": str(value)}:
            _ACTIONS[name](view, *arguments, value)
        case {"call": str(name), "arguments": list(arguments)}:
            _ACTIONS[name](view, *arguments)


def take() -> View:
    """The view after the acts that came since the last run."""
    if "view" not in st.session_state:
        st.session_state["view"] = View(params.PAGES)
    view: View = st.session_state["view"]
    this = visit.current()
    address = (urlsplit(st.context.url or "").path, st.query_params.to_dict())
    if not this.last_act and address != this.opened:
        this.opened = address
        view.open(*address)

    acts = st.session_state.get("bridge", {}).get("acts") or []
    for act in acts:
        if act["number"] <= this.last_act:
            continue
        this.last_act = act["number"]
        this.saving = None
        view.problems.clear()
        try:
            _do(view, act)
        except SentSimError as error:
            view.report(str(error))
        this.pictures[act["number"]] = view.picture()
    this.pictures = {act["number"]: this.pictures[act["number"]] for act in acts if act["number"] in this.pictures}

    state = {"visit": this.id, "done": this.last_act, "pictures": this.pictures, "now": view.picture()}
    state |= {"cookie": this.cookie, "hasUnkeptWork": bool(this.project and not this.kept)}
    show.component("bridge")(key="bridge", data=state, on_acts_change=lambda: None)
    return view


def correct(view: View, changes: Changes, problem: str) -> None:
    """Drop what turns out to be unusable, say why, and draw the page anew."""
    view.put(changes)
    view.report(problem)
    st.rerun()
