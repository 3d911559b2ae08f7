"""Numbers with their units, fractions, ranks and rates."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from sentsim_core.differences.exact.amounts import Amount, is_unit
from sentsim_core.differences.exact.items import QUANTITY, Item, item
from sentsim_core.differences.exact.line import SCALES, SearchableText, any_of, pattern
from sentsim_core.differences.exact.word_lists import CURRENCIES, RATES
from sentsim_core.text.sentence import Token

_SCALES = SCALES | {"dozen": 12, "k": 10**3, "grand": 10**3, "bn": 10**9, "mn": 10**6, "m": 10**6}
_COUNTS = {"once": 1, "twice": 2, "thrice": 3, "double": 2, "triple": 3, "single": 1}
_PARTS = {"half": 2, "halves": 2, "quarter": 4, "quarters": 4}
_SIGNS = {"°c": "degC", "°f": "degF", "celsius": "degC", "centigrade": "degC", "fahrenheit": "degF"}
_SIGNS |= {'"': "inch", "°": "", "degree": "", "degrees": "", "times": "", "x": "", "µg": "ug", "μg": "ug"}
_OTHER_PERIODS = {"night": (1, "day"), "quarter": (3, "month")}
_SPEEDS = {"mph": "mile", "kph": "km", "kmh": "km"}
_PERIOD = r"(?P<period>(?:second|minute|hour|day|night|week|fortnight|month|quarter|year|sec|min|hr|yr|wk|mo)s?|[hsd])"

_DIGITS = r"(?: \d{1,3}(?:,\d{3}){1,6} | \d{1,18} )(?:\.\d{1,12})?(?:e[-+]?\d{1,2})? | \.\d{1,12}"
_HALF_MORE = r"\sand\sa\shalf"
_NUMBER = rf"""
    (?P<sign> (?<![\w)\0])[-−] | (?<!or\s)(?:minus|negative)\s )?
    (?: (?P<currency>{any_of(name for name in CURRENCIES if len(name) <= 3 and name != "%")})\s? )?
    (?P<digits>{_DIGITS}) (?P<power>⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]{{1,2}} | \^-?\d\d?)? (?: \s\((?P=digits)\) )?
    (?: (?P<mixed>\s\d)?[/⁄](?P<under>[1-9]\d?)(?!\d) | (?P<half>{_HALF_MORE}) )?
    (?: [-\s]?(?P<scale>{any_of(set(_SCALES) - {"m"})})\b | (?(currency)(?P<million>m)\b|(?!)) )?
"""
_UNIT = r"""
    [-\s]? (?P<unit>
          per\scent | us\sdollars? | (?:business|working)\sdays? | [mk]\.p\.h\.?
        | (?:°\s?|degrees?\s)(?:[cf]|celsius|centigrade|fahrenheit)\b
        | [^\W\d_]{1,20} | [%°"$£€]
    )
"""


def _quantity(tokens: Sequence[Token], amount: Amount) -> Item:
    key = f"{'every ' * amount.is_period}{amount.value} {amount.unit}"
    return Item(tuple(tokens), QUANTITY, key, amount=amount)


def _every(tokens: Sequence[Token], count: Fraction | int, period: str) -> Item:
    times, unit = _OTHER_PERIODS.get(period.lower().removesuffix("s"), (1, period.lower()))
    return _quantity(tokens, Amount(Fraction(count * times), unit, is_period=True))


def _rate(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    count = 2 if match.groupdict().get("other") else Fraction(match["count"] or 1)
    return [_every(tokens, count, match["period"])]


def _per(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    return [_every(tokens, 1, match["period"])]


def _rate_word(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    times, period = RATES[match[0].lower()].split()
    every = _every(tokens, 1, period)
    return [every] if times == "1" else [_quantity(tokens, Amount(Fraction(times))), every]


def _value(match: re.Match[str]) -> tuple[Fraction, Fraction]:
    """The number, and the size of its last digit. That is 0 for a whole number, which is taken as exact."""
    value = Fraction(match["digits"].replace(",", ""))
    if match["power"] and value:
        value **= int(unicodedata.normalize("NFKC", match["power"]).lstrip("^").replace("−", "-"))
    decimals = len(match["digits"].partition(".")[2])
    if match["mixed"]:
        value += Fraction(int(match["mixed"]), int(match["under"]))
    elif match["under"]:
        value /= int(match["under"])
    elif match["half"]:
        value += Fraction(1, 2)
    scale = _SCALES.get((match["scale"] or match["million"] or "").lower(), 1)
    step = Fraction(scale, 10**decimals) if decimals or scale > 1000 else Fraction(0)
    return value * scale * (-1 if match["sign"] else 1), step


def _unit(written: str, last: Token) -> str | None:
    """None if the word after a number is no unit."""
    sign = re.sub(r"degrees?\s(?=[cf]$)", "°", written.lower()).replace("° ", "°").rpartition(" ")[2]
    if written.lower().startswith(("business ", "working ")):
        return "working_day"
    if written.lower() in CURRENCIES:
        return written.lower()
    if sign in _SIGNS:
        return _SIGNS[sign]
    is_a_small_word = last.tag in ("IN", "DT", "CC", "TO", "PRP") or last.word in ("am", "a", "in", "as", "at")
    return written if not is_a_small_word and is_unit(written) else None


def _number(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    value, step = _value(match)
    written = match.groupdict().get("unit") or ""
    if distance := _SPEEDS.get(written.lower().replace(".", "")):
        return [_quantity(tokens, Amount(value, distance, step)), _every(tokens, 1, "hour")]
    unit = _unit(written, tokens[-1]) if written and not match["currency"] else None
    if written and unit is None:
        return []
    if match.groupdict().get("half_more"):
        value += Fraction(1, 2)
    return [_quantity(tokens, Amount(value, (match["currency"] or "").lower() or unit or "", step))]


def _fraction(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    under = _PARTS.get(match["part"].lower()) or int(match["part"].rstrip("rdthsRDTHS"))
    unit = match.groupdict().get("unit") and _unit(match["unit"], tokens[-1])
    if unit is None and "unit" in match.groupdict():
        return []  # "half a chance"
    if match.string.endswith(("and ", "and a "), 0, match.start()) and under == 2:
        return []  # It belongs to the amount before it.
    if match["part"].lower() != "half" and not (match["over"] or match["a"]):
        return []
    if match["a"] and not unit and match["part"][0].isdigit() and not match.string.startswith(" of", match.end()):
        return []  # "a third attempt"
    return [_quantity(tokens, Amount(Fraction(int(match["over"] or 1), under), unit or ""))]


def _one_period(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    value = Fraction(3, 2) if match["half"] else Fraction(1)
    return [_quantity(tokens, Amount(value, match["period"].lower()))]


def _count(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    word = match["word"].lower()
    if word == "once" and tokens[0].tag == "IN":
        return []
    value = _COUNTS.get(word) or _SCALES[word] * (Fraction(1, 2) if match["half"] else 1)
    return [_quantity(tokens, Amount(Fraction(value)))]


def _rank(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    return [item(tokens, QUANTITY, match[0].lower().replace("final", "last"))]


_LONG_PERIOD = _PERIOD.replace("|[hsd]", "")
_RATES = [
    (rf"(?:every|each|per) \s (?:(?P<other>other|2nd)\s | (?P<count>\d{{1,4}})\s)? {_PERIOD}", _rate),
    (rf"(?:at\s)? intervals\sof\s (?P<count>\d{{1,4}})\s {_PERIOD}", _rate),
    (rf"(?:at\s)? (?P<count>\d{{1,4}})[-\s] {_PERIOD} \sintervals", _rate),
    (any_of(RATES), _rate_word),
]
_SLASH_RATE = re.compile(rf"\s?/\s?{_PERIOD}\b", re.IGNORECASE)
_FRACTION = r"(?:(?P<over>\d\d?)[-\s] | (?P<a>a)\s)? (?P<part>half|halves|quarters?|(?:[3-9]|10)(?:rd|th)s?)\b"
_WORDED = [
    (rf"{_FRACTION} (?:(?:\sof)?\san? | (?<![dh])) {_UNIT}", _fraction),
    (rf"{_FRACTION} (?!\sa\s(?:dozen|million|billion))", _fraction),
    (r"\d{1,9}(?:st|nd|rd|th) | (?<=the\s)(?:last|final)", _rank),
]
_WITH_UNIT = pattern(rf"{_NUMBER} (?:{_UNIT})? (?P<half_more>{_HALF_MORE})?")
_BARE = pattern(_NUMBER)
_COUNT = pattern(rf"(?P<half>half\s)?(?:a\s)?(?P<word>{any_of([*_COUNTS, *SCALES, 'dozen'])})")
_A_PERIOD = pattern(rf"an? \s {_LONG_PERIOD} (?P<half>{_HALF_MORE})?")
_PATTERNS = [(pattern(text), reader) for text, reader in (*_RATES, *_WORDED)]


def _a_period(amount_ends: set[int], tags: Sequence[str], match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    """A rate in "twice a day" and "2 tablets a day", and a length of time in "for a day"."""
    start = tokens[0].position
    follows_an_amount = not amount_ends.isdisjoint(range(start - 3, start + 1))
    if follows_an_amount and tags[start - 1] not in ("IN", "CC", "TO") and not tags[start - 1].startswith("VB"):
        return _per(match, tokens)
    return _one_period(match, tokens)


def _with_shared_units(items: list[Item], words: Sequence[str]) -> list[Item]:
    """In "5 to 7%", the 5 is a percentage too."""
    starting = {one.start: one.amount for one in items if one.amount and one.amount.unit}

    def completed(own_item: Item) -> Item:
        later = starting.get(own_item.end + 1)
        if (
            later
            and own_item.amount
            and not own_item.amount.unit
            and words[own_item.end] in ("to", "and", "or", "-", "–")
        ):
            return (
                _quantity(own_item.tokens, own_item.amount._replace(unit=later.unit))
                if not later.is_period
                else own_item
            )
        return own_item

    return list(map(completed, items))


def read(line: SearchableText, tokens: Sequence[Token]) -> list[Item]:
    items = [one for compiled, reader in _PATTERNS for one in line.read(compiled, reader)]
    items += line.read(_WITH_UNIT, _number)
    items += line.read(_BARE, _number)
    items += line.read(_COUNT, _count)
    items += line.read(_SLASH_RATE, _per)
    ends = {one.end for one in items}
    items += line.read(_A_PERIOD, partial(_a_period, ends, [token.tag for token in tokens]))
    return _with_shared_units(items, [token.word for token in tokens])
