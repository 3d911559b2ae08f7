"""A chart as SVG or PNG. vl-convert aborts its whole process on a text that it cannot lay out, so it gets its own."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from sentsim_core.exceptions import ResourceError

_NOT_IN_XML = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_PROGRAM = Path(__file__).with_name("converter.py")


def cleaned(text: str) -> str:
    """The text with the same length, and only characters that XML allows."""
    return _NOT_IN_XML.sub("\ufffd", re.sub(r"[\t\r\n]", " ", text))


def _all_cleaned(value: Any) -> Any:
    match value:
        case str():
            return cleaned(value)
        case dict():
            return {key: _all_cleaned(inner) for key, inner in value.items()}
        case list() | tuple():
            return list(map(_all_cleaned, value))
    return value


def _converted(source: str, form: str) -> bytes:
    command = [sys.executable, "-P", str(_PROGRAM), form]  # Without -P, our html.py would hide Python's.
    done = subprocess.run(command, input=source.encode(), capture_output=True, check=False)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
        raise ResourceError(f"The chart could not be drawn ({cause}). Save its table instead.")
    return done.stdout


def to_svg(spec: dict[str, Any]) -> str:
    return _converted(json.dumps(_all_cleaned(spec)), "svg").decode()


def to_png(svg: str) -> bytes:
    return _converted(svg, "png")
