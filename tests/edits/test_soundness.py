import pytest

from sentsim_core.edits.what_if import edits

pytestmark = pytest.mark.usefixtures("language")


@pytest.mark.parametrize(
    ("edit", "sentence"),
    [
        ("negate", "He does not work there anymore."),
        ("negate", "They only have three seats left."),
        ("negate", "She is not only quick but also careful."),
        ("negate", "We really need a plumber."),
        ("negate", "We got married in Oslo."),
        ("roles", "The nurse checked the thermometer."),
        ("number", "Come between 2 and 4."),
        ("antonym", "He drives an old van."),
        ("unit", "The line is open 24 hours a day."),
        ("number", "The line is open 24 hours a day."),
    ],
)
def test_no_edit_is_better_than_a_bad_one(edit, sentence):
    assert edit not in edits(sentence)


def test_a_time_is_not_changed_into_one_that_the_sentence_has():
    assert edits("It was moved from Monday to Thursday.")["time"].count("Thursday") < 2
