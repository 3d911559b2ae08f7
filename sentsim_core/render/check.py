"""A check's result for people, and as JUnit for a CI server."""

from collections.abc import Sequence
from xml.etree import ElementTree

from sentsim_core.checking.gate import AS_BEFORE, FIXED, Check, CheckedRow
from sentsim_core.checking.outcome import MOST_FAULTS_SHOWN, Allow, Fault
from sentsim_core.differences.result import CAUTION
from sentsim_core.render import parts
from sentsim_core.render.document import document
from sentsim_core.render.html import Child, Html, details, el, headline, hint, table
from sentsim_core.storage.surrogates import encodable
from sentsim_core.tables.plain_text import as_text, plain

DEMANDS = {
    Allow(): "says just what the reference says",
    Allow({"missing"}): "says only what the reference supports",
    Allow({"added"}): "covers all that the reference says",
    Allow({"missing", "added"}): "changes nothing that the reference says",
}
_LONGEST_SHOWN = 2000


def _fault(fault: Fault) -> Html:
    return parts.row(fault.status, fault.sides if any(fault.sides) else fault.named, names=("Reference", "Answer"))


def _failure(row: CheckedRow) -> Html:
    faults = list(map(_fault, row.outcome.failing))
    worst, others = faults[:MOST_FAULTS_SHOWN], faults[MOST_FAULTS_SHOWN:]
    return el(
        "section.ss-card.spaced",
        el("h2.ss-title", el("span.ss-muted", f"{row.name} "), row.question[:_LONGEST_SHOWN]),
        el("p.wrong", row.outcome.problem) if row.outcome.problem else None,
        el("div.ss-parts", worst),
        hint(f"The best reference: {row.best_reference[:_LONGEST_SHOWN]}") if row.best_reference else None,
        details(f"{len(others):,} more", el("div.ss-parts", others)) if others else None,
        details("The whole answer", el("p.ss-as-typed", row.answer[:_LONGEST_SHOWN])) if row.answer else None,
    )


def _passes(title: str, rows: Sequence[CheckedRow], most: int | None) -> Child:
    listed = [[row.name, row.question[:_LONGEST_SHOWN], row.answer[:_LONGEST_SHOWN]] for row in rows[:most]]
    return (
        details(f"{title}: {len(rows):,}", table(["Row", "Question", "Answer"], listed, look="reasons"))
        if rows
        else None
    )


def results(checked: Check, most: int | None = None) -> Child:
    """The failures, the worst first, and then the rest, folded. Each list has at `most` so many rows."""
    failed = sorted(checked.failed, key=lambda row: row.outcome.score or 0)
    known = checked.changed(AS_BEFORE)
    passing = [row for row in checked.checked if row.outcome.passed and not row.change]
    return [
        headline(el("span.wrong" if failed else "span.right", checked.finding)),
        el("p", f"{'Of those, ' * bool(failed)}{checked.detail}.") if checked.detail else None,
        map(_failure, failed[:most]),
        hint("The downloads have the rest.") if most and failed[most:] else None,
        details(f"Failing as before: {len(known):,}", map(_failure, known[:most])) if known else None,
        _passes("Fixed", checked.changed(FIXED), most),
        _passes("Passing", passing, most),
    ]


def as_html(checked: Check) -> bytes:
    title = f"Check of {checked.sheet.name}: each answer {DEMANDS[checked.allow]}"
    return document(
        title, hint(title), results(checked), hint(CAUTION), el("p", el("code", checked.signature))
    ).encode()


def as_junit(checked: Check) -> bytes:
    """A test for each row. One that fails as it did in the baseline is skipped."""

    def text(given: str) -> str:
        return encodable(given).replace("\ufffe", " ").replace("\uffff", " ")

    name = text(plain(checked.sheet.name))
    counts = {"tests": checked.checked, "failures": checked.failed, "skipped": checked.changed(AS_BEFORE)}
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", {key: str(len(rows)) for key, rows in counts.items()}, name=name)
    for row in checked.checked:
        test = ElementTree.SubElement(suite, "testcase", classname=name, name=text(plain(row.name)))
        if not row.outcome.passed:
            reasons = row.outcome.reasons()
            result = ElementTree.SubElement(
                test, "failure" if row.fails_the_gate else "skipped", message=text(plain(reasons[0]))
            )
            result.text = text(as_text(filter(None, [row.question, *reasons])))
    content: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return content


REPORTS = {".html": as_html, ".xml": as_junit}
