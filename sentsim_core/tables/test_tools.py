"""The results that promptfoo and deepeval write, as plain records. No test is left out."""

import re
from collections.abc import Iterator
from typing import Any

from sentsim_core.tables import names
from sentsim_core.tables.cells import as_text

Record = dict[str, Any]
_WITH_A_REFERENCE = ("similar", "equals", "factuality", "model-graded-factuality")
_VARIABLE = re.compile(r"\{\{\s*([\w.]+)\s*\}\}")
_NOT_A_TEXT = re.compile(r"\{[{%#]|^(file://|package:)")


class ToolRecord(Record):
    """A test. It names its columns, so that none is guessed."""

    sides: tuple[str, str]
    """The headings of its reference and of the model's output."""
    fault = ""
    """Why it cannot be checked."""


def flat(record: Record) -> Record:
    """With the fields of the objects within it, as in "pair.first"."""
    fields: Record = {}
    for name, value in record.items():
        if isinstance(value, dict):
            fields |= {f"{name}.{inner}": part for inner, part in value.items()}
        else:
            fields[name] = value
    return fields


def _assertions(listed: Any) -> Iterator[Record]:
    """Those that give a reference, in sets too. One that has no weight cannot fail its test."""
    for assertion in listed if isinstance(listed, list) else ():
        if isinstance(assertion, dict) and assertion.get("weight") != 0:
            yield from _assertions(assertion.get("assert"))
            if str(assertion.get("type")).partition(":")[0] in _WITH_A_REFERENCE:
                yield assertion


def _templates(assertion: Record) -> list[str]:
    """An assertion's references. `similar` takes a list, any of which will do."""
    value = assertion.get("value")
    is_a_choice = isinstance(value, list) and assertion["type"].startswith("similar")
    return list(map(as_text, value if isinstance(value, list) and is_a_choice else [value]))


def _fault(assertion: Record, variables: Record) -> str:
    if assertion.get("transform"):
        return "Its assertion transforms the output, which only promptfoo can do."
    for template in _templates(assertion):
        unfilled = _VARIABLE.sub(lambda found: "" if found[1] in variables else found[0], template)
        if not template.strip() or _NOT_A_TEXT.search(unfilled):
            return f"Its reference “{template[:60]}” is neither a text nor one of the test's variables."
    return ""


def _from_promptfoo(result: Record) -> ToolRecord:
    """Its `expected` is a text, a list of which any will do, or a list of such lists, each of which must be met."""
    fields = flat(result)
    given = result.get("vars") or fields.get("testCase.vars")
    variables = flat(given) if isinstance(given, dict) else {}

    def filled(template: str) -> str:
        return _VARIABLE.sub(lambda found: as_text(variables.get(found[1], found[0])), template)

    assertions = list(_assertions(fields.get("testCase.assert")))
    expected: Any = [list(map(filled, _templates(assertion))) for assertion in assertions]
    while isinstance(expected, list) and len(expected) == 1:
        expected = expected[0]
    named = (value for name, value in variables.items() if names.plain(name) in names.REFERENCES)
    ours = {"expected": expected or next(named, None), "output": fields.get("response.output")}
    record = ToolRecord({f"vars.{name}" if name in ours else name: value for name, value in variables.items()} | ours)
    record.sides = ("expected", "output")
    record.fault = next(filter(None, (_fault(assertion, variables) for assertion in assertions)), "")
    return record


def _from_deepeval(case: Any, fault: str = "") -> ToolRecord:
    """It leaves out a field that is None, as the output is when the model under test is down."""
    record = ToolRecord(case if isinstance(case, dict) else {})
    record.sides, record.fault = ("expectedOutput", "actualOutput"), fault
    for side in record.sides:
        record.setdefault(side, None)
    return record


def as_record(value: Any) -> Any:
    """promptfoo writes the same results in JSON and in JSON Lines. Anything else stays as it is."""
    is_a_result = isinstance(value, dict) and isinstance(value.get("testCase"), dict)
    return _from_promptfoo(value) if is_a_result and value.keys() & {"response", "error", "promptIdx"} else value


def records_in(document: Any) -> list[Any] | None:
    """None if neither tool wrote the document."""
    match document:
        case {"testRunData": dict(run)}:
            return records_in(run)
        case {"testCases": list()} | {"conversationalTestCases": list()}:
            unchecked = "It is a conversation, and only single answers can be compared."
            conversations = (_from_deepeval(case, unchecked) for case in document.get("conversationalTestCases") or ())
            return [*map(_from_deepeval, document.get("testCases") or ()), *conversations]
        case {"results": {"results": list(results)}}:
            return [_from_promptfoo(result if isinstance(result, dict) else {}) for result in results]
        case {"version": int(), "results": list(results)}:
            return results
        case {"testCase": dict()}:
            return [document]
    return None
