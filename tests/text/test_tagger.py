import pytest

from sentsim_core import load_dataset
from sentsim_core.resources import spacy_model
from sentsim_core.text import tagger
from sentsim_core.text.cleaning import clean
from sentsim_core.text.spelling import respell

pytestmark = pytest.mark.usefixtures("language")


def test_our_tagging_equals_spacys_own(monkeypatch):
    monkeypatch.setattr("sentsim_core.text.repairs.missed_verb", lambda tagging: None)
    texts = [text for pair in list(load_dataset("rte3"))[:150] for text in pair]
    ours = [one for one in tagger.tag_afresh(texts) if not one.notes and respell(one.text).plain == one.text]
    docs = spacy_model.load(["tok2vec", "tagger"]).pipe(clean(one.text).plain for one in ours)
    assert len(ours) > 230
    for one, doc in zip(ours, docs, strict=True):
        assert [token.tag for token in one.tokens] == [token.tag_ for token in doc]
