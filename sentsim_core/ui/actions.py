"""The visitor's acts, which are all that changes the view. `assets/bridge.js` is the other end.

The browser numbers its acts, and sends each again until it is confirmed, so none is lost and none is done twice.
"""

import json
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode, urlsplit

import streamlit as st

from sentsim_core.render.html import stylesheet
from sentsim_core.ui import params, show, visit
from sentsim_core.ui.view import Changes, View

Act = Mapping[str, Any]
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


def is_call_of(act: Act, *functions: Action) -> bool:
    return act.get("call") in list(map(_name, functions))


def perform(view: View, act: Act) -> None:
    """An act of the visitor's own, as against a move through the browser's history."""
    match act:
        case {"set": dict(values), "page": page}:
            view.change(view.by_param(values), page)
        case {"param": str(key), "value": str(value)}:
            view.change(view.by_param({key: value}))
        case {"call": str(name), "arguments": list(arguments)}:
            _ACTIONS[name](view, *arguments, *(act[key] for key in ("edited", "value") if key in act))


def take(do: Callable[[View, Act], None]) -> View:
    """The view after `do` has had the address and the acts that came since the last run."""
    this = visit.current()
    view = this.view = this.view or View(params.PAGES)
    address = f"{urlsplit(st.context.url or '').path}?{urlencode(st.query_params.to_dict())}"
    if not this.last_act and address != this.opened:
        this.opened = address
        do(view, {"open": address, "resumes": True})
    # Acts that were meant for a visit that is gone are sent again, after the view that they were made in.
    acts = [act for act in st.session_state.get("bridge", {}).get("acts") or [] if act.get("visit") == this.id]
    for act in acts:
        if act["number"] <= this.last_act:
            continue
        this.last_act = act["number"]
        this.saving = None
        view.problems.clear()
        do(view, act)
        this.pictures[act["number"]] = view.picture()
    this.pictures = {act["number"]: this.pictures[act["number"]] for act in acts if act["number"] in this.pictures}
    return view


def confirm(view: View) -> None:
    """Tell the browser which acts are done, and what its history is to hold."""
    this = visit.current()
    state = {"visit": this.id, "done": this.last_act, "pictures": this.pictures, "now": view.picture()}
    has_unkept_models = bool(this.project and this.project.models and params.PAIRS_SLOT not in this.kept)
    state |= {"cookie": this.cookie, "hasUnkeptModels": has_unkept_models}
    if not this.last_act:  # An act shows that the browser has them.
        state["styles"] = stylesheet() + show.asset("controls.css") + show.asset("present.css")
    data = show.numbered("bridge", state)
    show.component("bridge")(key="bridge", data=data, on_acts_change=lambda: None, on_reconnected_change=lambda: None)


def correct(view: View, changes: Changes, problem: str) -> None:
    """Drop what turns out to be unusable, say why, and draw the page anew."""
    view.put(changes)
    view.report(problem)
    st.rerun()
