"""A chart as SVG or PNG. vl-convert aborts its whole process on a text that it cannot lay out, so it gets its own."""

import json
import re
import subprocess
import sys
from typing import Any

from sentsim_core.exceptions import ResourceError

_NOT_IN_XML = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_PROGRAM = "import sys, vl_convert; spec = sys.stdin.read(); sys.stdout.buffer.write({})"


def _cleaned(value: Any) -> Any:
    match value:
        case str():
            return _NOT_IN_XML.sub("\ufffd", re.sub(r"[\t\r\n]", " ", value))
        case dict():
            return {key: _cleaned(inner) for key, inner in value.items()}
        case list() | tuple():
            return list(map(_cleaned, value))
    return value


def _converted(spec: dict[str, Any], call: str) -> bytes:
    # -P keeps the working folder, which may hold anything, off the import path.
    command = [sys.executable, "-P", "-c", _PROGRAM.format(call)]
    done = subprocess.run(command, input=json.dumps(_cleaned(spec)).encode(), capture_output=True, check=False)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
        raise ResourceError(f"The chart could not be drawn ({cause}). Save its table instead.")
    return done.stdout


def to_svg(spec: dict[str, Any]) -> str:
    return _converted(spec, "vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]).encode()").decode()


def to_png(spec: dict[str, Any]) -> bytes:
    return _converted(spec, "vl_convert.vegalite_to_png(spec, scale=2.5, allowed_base_urls=[])")
