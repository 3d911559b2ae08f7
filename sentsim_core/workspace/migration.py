"""Kept work of versions 1 and 2, as version 3. `docs/formats.md` describes them."""

import json
from typing import Any

State = dict[str, Any]
VERSION = 3


def _of_pairs(state: State) -> dict[str, Any]:
    old, reading = state["choices"], state["reading"]
    measure = old["measure"]
    choices = {"m": measure, f"high:{measure}": old["accept"], f"low:{measure}": old["reject"]}
    for part in old.get("thresholds", "").split(","):
        name, _, threshold = part.rpartition("=")
        choices[f"t:{name}" if name else "t"] = threshold
    choices["precision"] = None if old["precision"] == 90 else float(old["precision"])
    for name, value in reading.items():
        choices[f"file_{name}"] = json.dumps(value) if isinstance(value, list) else value
    choices["file_quotes"] = {True: "yes", False: "no", None: None}[reading["quotes"]]
    return choices


def _of_lists(state: State) -> dict[str, Any]:
    """The one threshold was that of the job and the measure on screen. Edits were labels in the notes."""
    choices = {**state["choices"], "labelled": 1}
    name = "match_t" if choices.get("job") == "match" else "t"
    choices[f"{name}:{choices.get('m', 'request')}"] = choices.pop("t", None)
    return choices


def upgraded(state: State) -> State:
    if "version" in state:
        return state
    choices = _of_lists(state) if "lists" in state else _of_pairs(state)
    return {
        "version": VERSION,
        "files": state.get("lists") or {"file": state["file"]},
        "sha256": state.get("sha256", {}),
        "choices": {name: str(value) for name, value in choices.items() if value not in (None, "")},
        "models": state.get("models", []),
    }
