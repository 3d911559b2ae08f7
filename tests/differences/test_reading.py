import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentsim_core.differences.entailment import as_the_model_reads
from sentsim_core.differences.exact.reader import read
from sentsim_core.text.cleaning import problem
from sentsim_core.text.tagger import tag_all

pytestmark = pytest.mark.usefixtures("language")


def values(text):
    return read(tag_all([f"It was {text}."])[0]).of_sort("quantity", "time")


def agree(first, second):
    a, b = values(first), values(second)
    return bool(a) and len(a) == len(b) and all(one.agrees_with(other) for one, other in zip(a, b, strict=True))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("2.5 kg", "2,500 grams"),
        ("an hour and a half", "90 minutes"),
        ("$3.2 million", "3,200,000 dollars"),
        ("50 cents", "$0.50"),
        ("100 °C", "212 degrees Fahrenheit"),
        ("60 mph", "60 miles per hour"),
        ("5 working days", "five business days"),
        ("149 m.p.h.", "149 mph"),
        ("$85.6-million", "$85.6 million"),
        ("2-million-dollar", "$2 million"),
        ("every ten minutes", "at ten-minute intervals"),
        ("every ten minutes", "at intervals of 10 minutes"),
        ("three quarters", "75%"),
        ("twice daily", "2 times a day"),
        ("quarterly", "every three months"),
        ("two hundred and five", "205"),
        ("4.27 percent", "4.3%"),
        ("quarter past seven", "7:15"),
        ("noon", "12 pm"),
        ("11:30 pm", "23:30"),
        ("2031-02-09", "February 9th, 2031"),
    ],
)
def test_two_ways_to_write_one_value(first, second):
    assert agree(first, second) and agree(second, first)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("7 mg", "7 mcg"),
        ("€7", "$7"),
        ("$7", "$7.20"),
        ("7 degrees", "-7 degrees"),
        ("7 MB", "7 Mb"),
        ("every 7 hours", "7 hours"),
        ("7 am", "7 pm"),
        ("2/9/2031", "9/2/2031"),
        ("9 February", "9 April"),
    ],
)
def test_two_values(first, second):
    assert values(first) and values(second) and not agree(first, second)


@pytest.mark.parametrize("text", ["what we may do", "a march in the sun", "no one", "this one"])
def test_words_that_only_look_like_values(text):
    assert values(text) == []


@given(st.integers(0, 10**12), st.integers(0, 99))
def test_a_number_is_read_whole(whole, cents):
    (one,) = values(f"${whole:,}.{cents:02}")
    assert one.amount.value == whole + Fraction(cents, 100)


@given(st.integers(0, 23), st.integers(0, 59))
def test_both_clocks_agree(hour, minute):
    assert agree(f"{hour:02}:{minute:02}", f"{hour % 12 or 12}:{minute:02} {'am' if hour < 12 else 'pm'}")


@given(st.dates().filter(lambda day: 1000 <= day.year < 3000))
def test_a_date_in_figures_and_in_words(day):
    assert agree(day.isoformat(), f"{day.day} {day:%B} {day.year}")


PIECES = st.sampled_from(
    "1 12 0 2031 , . : / - $ % ° m k kg pm May half and a the of per every twenty first million past ½ ² ٣ e9".split()
)


@given(st.lists(st.tuples(PIECES, st.sampled_from(["", " "])), min_size=1, max_size=14))
def test_any_jumble_is_read_and_no_word_is_lost(pieces):
    text = "x " + "".join(piece + gap for piece, gap in pieces)
    (sentence,) = tag_all([text])
    assert set(sentence.words) <= set(read(sentence).item_at)


@pytest.mark.parametrize("piece", ["1", "1,", "1.", "1-", "1/", "a.", "one ", "1 1:", "May 1 ", "a1", "$"])
def test_the_longest_run_of_one_piece(piece):
    text = "x " + (piece * 2000)[:1998]
    assert not problem(text, "A")
    (sentence,) = tag_all([text])
    assert set(sentence.words) <= set(read(sentence).item_at)


def test_no_pattern_repeats_without_a_bound():
    """So a search does a bounded amount of work at each place, and is linear in the text."""
    from sentsim_core.differences.exact import identifiers, quantities, times

    patterns = [one for one, _ in times._PATTERNS + quantities._PATTERNS]
    for module in (identifiers, quantities):
        patterns += [value for value in vars(module).values() if isinstance(value, re.Pattern)]
    assert len(patterns) > 15
    for pattern in patterns:
        without_literals = re.sub(r"\\.|\[[^\]]*\]", "x", pattern.pattern)
        assert not re.search(r"[*+]|,}", without_literals), pattern.pattern


@pytest.mark.parametrize(("a", "b"), [("5 to 7 days", "5\u20137 days"), ("9:00 to 17:00", "9am\u20135pm")])
def test_the_model_reads_both_ends_of_a_range(a, b):
    for texts in ((a, b), (b, a)):
        assert as_the_model_reads(list(map(read, tag_all(texts)))) == texts
