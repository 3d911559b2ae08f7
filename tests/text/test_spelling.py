"""However a word is written, the same words count."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from sentsim_core import compare
from sentsim_core.text.cleaning import problem
from sentsim_core.text.spelling import respell
from sentsim_core.text.tagger import split_words, tag_all

pytestmark = pytest.mark.usefixtures("language")


def tagged(text):
    (sentence,) = tag_all([text])
    return sentence


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("We're closed.", "We are closed."),
        ("I cant go.", "I cannot go."),
        ("They wont pay, and she doesn’t mind.", "They will not pay, and she does not mind."),
        ("Im sure youre right.", "I am sure you are right."),
        ("Its a shame that he's been ill.", "It is a shame that he has been ill."),
        ("She'd left, so we'd wait.", "She had left, so we would wait."),
        ("Let's eat.", "Let us eat."),
        ("The ﬁnal ofﬁce", "The final office"),
        ("Send an e-mail at the week-end.", "Send an email at the weekend."),
        ("They co-operate on a non-refundable log-in.", "They cooperate on a nonrefundable login."),
        ("Old People Like Walking.", "Old people like walking."),
        ("Why Does the Train to Paris Stop?", "Why does the train to Paris stop?"),
        ("It fell to −5, then to –7.", "It fell to -5, then to -7."),
    ],
)
def test_two_spellings_give_the_same_words_and_tags(written, plain):
    first, second = ([(token.word, token.tag) for token in tagged(text).tokens] for text in (written, plain))
    assert first == second
    assert compare(written, plain).scores["jaccard"] == 1
    assert split_words(written) == split_words(plain)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The dog lost its bone.", "the dog lost its bone"),
        ("Were they late?", "were they late"),
        ("A long-term plan", "a long term plan"),
        ("My user id", "my user id"),
        ("Ann's hat", "ann 's hat"),
        ("It takes 3-5 days", "it takes 3 5 days"),
    ],
)
def test_what_only_looks_like_it_stays(text, words):
    assert [token.word for token in tagged(text).words] == words.split()


def test_the_users_own_text_is_shown():
    assert [token.text for token in tagged("I won’t E-mail the ofﬁce").words] == [
        "I",
        "wo",
        "n’t",
        "E-mail",
        "the",
        "ofﬁce",
    ]


@given(
    st.lists(st.sampled_from(["ca", "n't", "I", "m", "'", "s", " ", "e", "-", "mail", "ﬁ", "Go", "–", "5"]), max_size=9)
)
def test_tokens_point_into_the_text(parts):
    text = "".join(parts)
    assume(not problem(text, "A"))
    tokens = tagged(text).tokens
    assert [token.start for token in tokens] == sorted(token.start for token in tokens)
    assert all(token.text and text.startswith(token.text, token.start) for token in tokens)


@pytest.mark.parametrize(
    "command",
    ["Order two boxes.", "Book a room.", "Please order coffee.", "Order six cups if they are cheap.", "Close windows."],
)
def test_a_command_has_a_behavior(command):
    verb = command.removeprefix("Please ").split()[0]
    assert tagged(command).aspects["behaviors"][0].text == verb


@pytest.mark.parametrize("text", ["Room 5 is free.", "Chapter two.", "Help me find it.", "To have people run."])
def test_no_note_where_nothing_that_counts_changed(text):
    assert tagged(text).notes == ()


@pytest.mark.parametrize("number", ["-5", "+5", "-3.5", "-$5"])
def test_a_sign_belongs_to_its_number(number):
    assert number in tagged(f"The change is ({number}), they say.").counts


def test_the_tagger_is_never_shown_a_long_run_of_marks():
    spelled = respell(f"Stop{'!?' * 20_000} Now")
    assert spelled.plain == f"Stop{'!?' * 50} Now" and spelled.offsets[-3] == 40_005
