import pytest

from sentsim_core import Settings, measure
from sentsim_core.differences.kinds import KINDS
from sentsim_core.lessons import blind_spots, families
from sentsim_core.measures import registry
from sentsim_core.render import afterwards

pytestmark = pytest.mark.usefixtures("language", "encoder")


def test_blind_spots():
    table = blind_spots.blind_spots(
        "examples", Settings(), registry.from_environment().choose(["jaccard", "word_order", "sem"])
    )
    fall = {(row["measure"], row["edit"]): row["fall"] for row in table.rows}
    assert fall["jaccard", "roles"] < 0.03 < 0.2 < fall["word_order", "roles"]
    assert fall["sem", "synonym"] < 0.03 < 0.2 < fall["jaccard", "synonym"]


def test_the_closing_picture_counts_wrong_verdicts():
    """Exchanged roles keep the words, and a rewording loses them. A family is the mean of its measures."""

    def wrong(*measures):
        table = families.wrong_verdicts(Settings(), registry.from_environment().choose(measures))
        return {row["kind"]: row["wrong"] for row in table.rows}

    jaccard, overlap, both = wrong("jaccard"), wrong("overlap"), wrong("jaccard", "overlap")
    assert jaccard.keys() == KINDS.keys()
    assert jaccard["roles"] > 0.8 and jaccard["rewording"] > 0.5
    assert both == pytest.approx({kind: (jaccard[kind] + overlap[kind]) / 2 for kind in KINDS})


def test_a_plug_in_that_fails_is_named():
    @measure
    def brittle(pair):
        return 1 / 0

    measures = registry.from_environment().choose(["jaccard", brittle])
    spots, wrong = (
        blind_spots.blind_spots("examples", Settings(), measures),
        families.wrong_verdicts(Settings(), measures),
    )
    drawn = afterwards.blind_spots(spots, blind_spots.of_a_benchmark("examples"), "fall")
    for shown in (spots, drawn, afterwards.closing_picture(wrong, measures)):
        assert "brittle" in str(shown).lower() and "ZeroDivisionError" in str(shown)
