import pytest

from sentsim_core import Settings
from sentsim_core.differences.kinds import KINDS
from sentsim_core.lessons import blind_spots, families
from sentsim_core.measures import registry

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
