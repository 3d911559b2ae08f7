"""Dates, times of day, and days and periods that are named from now."""

import re
from collections.abc import Sequence

from sentsim_core.differences.exact.items import TIME, Item, item
from sentsim_core.differences.exact.line import SearchableText, any_of, pattern
from sentsim_core.text.sentence import Token

MONTH_NAMES = "january february march april may june july august september october november december".split()
_MONTHS = {name[:length]: number for number, name in enumerate(MONTH_NAMES, 1) for length in (3, 4, None)}
DAY_NAMES = "monday tuesday wednesday thursday friday saturday sunday".split()
_DAYS = {form: name for name in DAY_NAMES for form in (name, name + "s", name[:3])}
_DAYS |= {"tues": "tuesday", "thur": "thursday", "thurs": "thursday"}
_ALSO_WORDS = frozenset("may march mar august sat sun wed mon".split())
"""These are times only with a capital."""
_PERIODS = "morning afternoon evening night weekday weekend spring summer autumn winter".split()
_NAMED = {
    **{form: name for name in _PERIODS for form in (name, name + "s")},
    **{name: name for name in ("today", "tomorrow", "yesterday", "tonight")},
    **{"this evening": "tonight", "noon": "12:00", "midday": "12:00", "midnight": "0:00", "overnight": "night"},
    **{"12 noon": "12:00", "12 midnight": "0:00", "tmrw": "tomorrow"},
}
_FROM_NOW = {"next": "next", "following": "next", "coming": "next", "this": "this", "current": "this"}
_FROM_NOW |= {"last": "last", "previous": "last", "past": "last", "preceding": "last", "prior": "last"}

_MONTH = rf"(?P<month>{any_of(_MONTHS)})\b\.?"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"
_YEAR = r"(?:\s?,?\s(?P<year>[12]\d{3}))?"
_HALF_OF_DAY = r"(?:\s?(?P<half>[ap])(?:\.m\b\.?|m\b) | \s(?:in\sthe|at)\s(?P<part>morning|afternoon|evening|night))"


def _date(year: object, month: object, day: object) -> str:
    return "-".join(str(int(str(part))) if part else "" for part in (year, month, day))


def _numeric_date(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    """Day and month may come in either order, unless the year is first."""
    first, second, third = int(match["first"]), int(match["second"]), int(match["third"])
    if first > 31:
        return [item(tokens, TIME, _date(first, second, third))]
    year = third if third > 99 else 2000 + third
    orders = [(month, day) for month, day in ((second, first), (first, second)) if month <= 12]
    return [item(tokens, TIME, *(_date(year, *order) for order in orders))] if orders else []


def _is_a_word(name: str, tokens: Sequence[Token]) -> bool:
    return name.lower() in _ALSO_WORDS and (name.islower() or tokens[0].tag == "MD" or tokens[0].position == 0)


def _named_date(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    parts = match.groupdict()
    if not (parts.get("day") or parts["year"]) and _is_a_word(parts["month"], tokens):
        return []
    if parts["month"] == "may" and any(token.tag == "MD" for token in tokens):
        return []
    return [item(tokens, TIME, _date(parts["year"], _MONTHS[parts["month"].lower()], parts.get("day")))]


def _month_and_year(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    return [item(tokens, TIME, _date(match["year"], match["month"], None))]


def _minutes_off(match: re.Match[str]) -> int:
    """The minutes before or after the hour, as in "half past" and "10 to"."""
    if not match["off"]:
        return 0
    minutes = {"half": 30, "quarter": 15}.get(match["off"].lower()) or int(match["off"])
    return -minutes if match["way"].lower() == "to" else minutes


def _clock(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    """Without am or pm, 9:30 may be 21:30."""
    hour, half, part = int(match["hour"]), (match["half"] or "").lower(), (match["part"] or "").lower()
    is_marked = half or part or match["oclock"] or match["colon"] in (":", " ") or match["way"] == "past"
    if hour > 24 or not (is_marked or match["off"] == "quarter") or (match["colon"] == " " and not (half or part)):
        return []
    if match["way"] == "to" and match["off"].isdigit():
        return []
    if half or part:
        hours = [hour % 12 + (0 if half == "a" or part == "morning" else 12)]
    else:
        hours = [hour] if hour > 12 or match["hour"].startswith("0") else [hour, hour + 12]
    minutes = [(60 * one + int(match["minute"] or 0) + _minutes_off(match)) % (24 * 60) for one in hours]
    return [item(tokens, TIME, *(f"{one // 60}:{one % 60:02}" for one in minutes))]


def _bare_hour(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    hour = int(match["hour"])
    return [item(tokens, TIME, f"{hour}:00", f"{(hour + 12) % 24}:00")]


def _weekday(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    name = match[0].lower()
    return [] if name in _ALSO_WORDS and match[0].islower() else [item(tokens, TIME, _DAYS[name])]


def _named(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    return [item(tokens, TIME, _NAMED[match[0].lower()])]


def _from_now(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    return [item(tokens, TIME, _FROM_NOW[match[0].lower()])]


_ANY_PERIOD = any_of([*DAY_NAMES, *_PERIODS, *MONTH_NAMES, "week", "month", "year", "quarter", "term"])
_READERS = [
    (r"(?P<first>\d{4}|\d\d?) (?P<mark>[-/]) (?P<second>\d\d?) (?P=mark) (?P<third>\d{4}|\d\d?)", _numeric_date),
    (r"(?P<first>\d\d?) \. (?P<second>\d\d?) \. (?P<third>(?:19|20)\d\d)", _numeric_date),
    (r"(?P<month>0?[1-9]|1[0-2]) / (?P<year>(?:19|20)\d\d)", _month_and_year),
    (rf"{_DAY} \s (?:(?:day\s)?of\s)? {_MONTH} {_YEAR}", _named_date),
    (rf"{_MONTH} (?:\s(?:the\s)?{_DAY}(?![:\d]))? {_YEAR}", _named_date),
    (
        r"(?:(?P<off>half|quarter|\d\d?(?=\spast))\s(?P<way>past|to)\s)?"
        rf"(?P<hour>\d\d?) (?:(?P<colon>[:.\s])(?P<minute>[0-5]\d))? (?P<oclock>\so'?\s?clock)? {_HALF_OF_DAY}?",
        _clock,
    ),
    (
        r"(?<=\bat\s) (?P<hour>1[0-2]|[1-9]) (?= \s?[.,?!](?!\d) | $ | \s(?:on|tomorrow|today|tonight|sharp)\b)",
        _bare_hour,
    ),
    (
        rf"(?!this\sevening) (?:{any_of(_FROM_NOW)}) (?=\s(?:(?:financial|fiscal|tax|calendar)\s)?(?:{_ANY_PERIOD})\b)",
        _from_now,
    ),
    (any_of(_DAYS), _weekday),
    (any_of(_NAMED), _named),
]
_PATTERNS = [(pattern(text), reader) for text, reader in _READERS]


def read(line: SearchableText) -> list[Item]:
    return [one for compiled, reader in _PATTERNS for one in line.read(compiled, reader)]
