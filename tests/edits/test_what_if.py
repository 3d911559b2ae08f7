import pytest

from sentsim_core import compare
from sentsim_core.edits import what_if
from sentsim_core.edits.leave_one_out import leave_out
from sentsim_core.measures import registry

pytestmark = pytest.mark.usefixtures("encoder")


@pytest.mark.parametrize(
    ("edit", "text", "expected"),
    [
        ("negate", "The nurse bought a truck.", "The nurse did not buy a truck."),
        ("negate", "She likes tea.", "She does not like tea."),
        ("negate", "A man is singing.", "A man is not singing."),
        ("negate", "I can’t log in.", "I can log in."),
        ("negate", "Where is the station?", None),
        ("negate", "You can return it.", "You cannot return it."),
        ("negate", "Nobody came.", None),
        ("roles", "The dog chased two cats.", "Two cats chased the dog."),
        ("roles", "The dog is chasing two cats.", None),
        ("negate", "We still have some rice.", None),
        ("roles", "Ann married Joe.", None),
        ("roles", "She saw him.", None),
        ("number", "Order two boxes.", "Order six boxes."),
        ("number", "Order one box.", None),
        ("number", "Twenty-eight people came.", None),
        ("number", "It opens on May 31.", None),
        ("number", "He died in 1970.", None),
        ("time", "He died in 1970.", "He died in 1966."),
        ("time", "It opens on May 31.", "It opens on January 31."),
        ("time", "We meet at 3 pm.", "We meet at 7 pm."),
        ("unit", "Take 20 mg with water.", "Take 20 ml with water."),
        ("unit", "The walk is 1 km.", "The walk is 1 mile."),
        ("unit", "Cut off 1 cm.", "Cut off 1 inch."),
        ("unit", "She ran a 5 km race.", None),
        ("unit", "Bake the bread for 35 minutes.", None),
        ("unit", "Tickets cost $15 for adults and $8 for children.", None),
        ("number", "Children under 12 ride free.", "Children under 22 ride free."),
        ("roles", "Julia emailed the supplier about the missing boxes.", None),
        ("roles", "Emma invited Jack to her birthday party.", None),
        ("antonym", "Tokyo is more expensive than I remembered.", None),
        ("antonym", "The road was icy, so we drove slowly.", None),
        ("force", "We may have to cancel the picnic.", None),
        ("shuffle", "Two men attacked a taxi driver late on Saturday.", None),
        ("name", "They moved to France.", "They moved to Norway."),
        ("switch", "Turn the heater on.", "Turn the heater off."),
        ("switch", "She turned on him on Monday and went off.", None),
        ("force", "You must wear a hat.", "You may wear a hat."),
        ("force", "You must not smoke.", None),
        ("roles", "Dogs chase cats.", "Cats chase dogs."),
        ("negate", "Banks fund projects.", "Banks do not fund projects."),
        ("synonym", "They fought three wars.", None),
        ("synonym", "There is absolutely no doubt.", None),
        ("synonym", "The water reached 100 degrees.", None),
        ("synonym", "The firm cut their wages.", None),
        ("shuffle", "He was accused of manslaughter and mercy killing.", None),
        ("shuffle", "She sells apples and pears.", "She sells pears and apples."),
        ("name", "The summit was held in Vienna.", "The summit was held in Bergen."),
        ("name", "Pat the fish dry with kitchen paper.", None),
        ("name", "John went home.", "Okafor went home."),
        ("force", "It may rain later.", None),
        ("roles", "Members may bring one guest each.", None),
        ("shuffle", "Dad turned the sprinkler on this morning.", None),
        ("antonym", "He has a cheap watch.", "He has an expensive watch."),
        ("synonym", "A big dog ran across the field.", "A large dog ran across the field."),
        ("shuffle", "The school closed because it snowed.", "Because it snowed, the school closed."),
        ("shuffle", "They rely on luck.", None),
        ("clause", "Rain fell.", "Rain fell, as my sister pointed out in a message."),
        ("clause", "Did rain fall?", None),
    ],
)
def test_edits_are_grammatical_or_not_offered(edit, text, expected):
    assert what_if.edits(text).get(edit) == expected


def test_leave_one_out():
    trials = leave_out(
        compare("Order two boxes.", "Order six boxes.").pair, registry.from_environment().find("jaccard")
    )
    assert [trial.fall for trial in trials[:3]] == pytest.approx([1 / 2 - 1 / 4, 1 / 2 - 2 / 3, 1 / 2 - 1 / 4])


def test_long_sentences_lose_several_words_at_a_time_and_none_is_skipped():
    comparison, reports = compare("dogs bark " * 200, "cats purr " * 200, measures=["jaccard"]), []
    trials = leave_out(comparison.pair, comparison.measures[0], lambda done, doing: reports.append(done))
    assert len(trials) == 14
    assert [word for trial in trials for word in trial.words] == [*comparison.pair.a.words, *comparison.pair.b.words]
    assert reports[-1] == 1
