import pytest

from sentsim_core import compare
from sentsim_core.lexicon.similarity import word_similarity

pytestmark = pytest.mark.usefixtures("language")


def test_two_similarities_with_one_name_keep_their_own_matches():
    pair = compare("The cat", "The man", measures=["jaccard"]).pair
    all_senses, strict = (pair.matching("content", word_similarity("lin", floor=floor)) for floor in (0, 0.9))
    assert (all_senses.a[0].score, strict.a[0].score) == (pytest.approx(0.7795, abs=5e-5), 0)
    assert pair.grid(all_senses).scores != pair.grid(strict).scores
