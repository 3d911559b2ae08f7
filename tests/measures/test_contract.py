"""What every registered measure promises."""

import html
import json
import math
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from sentsim_core import Alignment, Note, Scorer, Settings, Spans, Terms, Vectors, load_dataset
from sentsim_core.evidence import number
from sentsim_core.lexicon.index import wordnet
from sentsim_core.measures import registry
from sentsim_core.render.evidence import draw
from sentsim_core.render.formula import worked
from sentsim_core.text.cleaning import pair_problem

pytestmark = pytest.mark.usefixtures("language")

AWKWARD = [
    ("of the", "Rain fell."),
    ("Blorfy gadgets hum.", "404"),
    ("今日は晴れです。", "Das Wetter ist schön."),
    ("They book a book, a book.", "Book the books."),
    ("Quickly!", "Slowly!"),
]
UNRELATED = "Seventeen purple walruses negotiated tariffs."
FUNCTIONS = {"sqrt": math.sqrt, "tanh": math.tanh, "exp": math.exp, "ln": math.log, "min": min, "max": max}
# These scores are not sums over word matches; the formula still has to give them.
NOT_BY_WORDS = {"word_order"}
ALSO_BY_WORDS = {"liu2008", "meteor", "wmd", "bertscore"}
ONE_AGAINST_ITSELF = {"liu2008", "bleu", "chrf", "word_vectors", "wmd", "bertscore", "embedding", "meaning"}


def presets(name):
    return ("standard", "paper") if registry.from_environment().find(name) in registry.CLASSICAL else ("standard",)


@pytest.fixture
def pairs(scorer):
    plain = [*list(load_dataset("examples"))[::2], *list(load_dataset("rte3"))[::80]]
    is_slow = "extra" in scorer.measures[0].needs
    return [*(plain[::6] if is_slow else plain), *AWKWARD]


@pytest.fixture(params=[(m, p) for m in registry.from_environment().available for p in presets(m)], ids="-".join)
def scorer(request):
    name, preset = request.param
    for need, fixture in (("extra", "neural_extra"), ("encoder", "encoder")):
        if need in registry.from_environment().find(name).needs:
            request.getfixturevalue(fixture)
    return Scorer(Settings(preset=preset), measures=[name])


def symbols_in(formula):
    return set(re.findall(r"[A-Za-z_]\w*", formula)) - FUNCTIONS.keys()


def result(scorer, a, b):
    return scorer.compare(a, b).results[scorer.measures[0].id]


def test_contract(scorer, pairs):
    (measure,) = scorer.measures
    tolerance = 1e-4 if "extra" in measure.needs else 1e-12
    single = [result(scorer, a, b).score for a, b in pairs]
    assert all(0 <= score <= 1 for score in single)
    assert scorer.score(pairs)[measure.id].tolist() == pytest.approx(single, abs=tolerance)
    swapped = scorer.score((b, a) for a, b in pairs)[measure.id].tolist()
    assert (swapped == pytest.approx(single, abs=tolerance)) == measure.symmetric
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda pair: result(scorer, *pair).score, pairs)) == single


def under_the_paper_preset(pair):
    """What a sentence scores against itself, by the definitions."""
    sentence, idf, counts = pair.a, pair.idf, pair.corpus.frequencies()
    first_uses = {token.word: token for token in reversed(sentence.content)}
    known = [word for word, token in first_uses.items() if wordnet().senses(word, token.pos)]
    rarity = {word: math.log((counts.size + 1) / (counts.df.get(word, 1) + 0.5)) for word in idf}
    novelty = sum(math.log(count + 1) ** 2 * rarity[word] for word, count in sentence.counts.items())
    return {
        "sem_idf": sum(idf[word] for word in known) / sum(idf.values()),
        "identity": min(1, sum(idf.values()) / 2 / len(sentence.content)),
        "tfidf_novelty": min(1, novelty / pair.corpus.largest_novelty()),
        "aspects": sum(
            weight for weight, words in zip((0.45, 0.35, 0.2), sentence.aspects.values(), strict=True) if words
        ),
    }


def test_a_sentence_against_itself(scorer, pairs):
    (measure,) = scorer.measures
    for a, b in pairs:
        comparison = scorer.compare(a, a)
        score, aspects = comparison.scores[measure.id], comparison.pair.a.aspects
        if measure.id in aspects:
            assert score == (1 if aspects[measure.id] else 0)
        elif measure.id == "overlap_phrase":
            assert score >= math.tanh(0.5) - 1e-12
        elif measure.id in ONE_AGAINST_ITSELF:
            assert score == 1
        elif measure.id == "rouge_l":
            assert score == (1 if re.search("[a-z]", a) else 0)
        elif measure not in registry.CLASSICAL:
            is_no_statement = (a, b) in AWKWARD
            assert score > (result(scorer, a, UNRELATED).score if is_no_statement else measure.threshold)
        elif scorer.settings.preset == "paper" and "preset" in measure.needs:
            assert score == pytest.approx(under_the_paper_preset(comparison.pair)[measure.id])
        else:
            assert score == 1


def shown_in(item):
    """Text that a drawing of this evidence must have."""
    match item:
        case Note():
            return [item.text]
        case Vectors():
            return item.labels
        case Alignment():
            return [link.word for link in item.links]
        case Terms():
            return [term.label for term in item.terms]
        case Spans():
            return [item.title, *(span.label for span in item.spans)]


def test_evidence_adds_up_to_the_score(scorer, pairs):
    (measure,) = scorer.measures
    for a, b in pairs:
        comparison = scorer.compare(a, b)
        found = comparison.results[measure.id]
        calculation = next(item for item in found.evidence if isinstance(item, Terms) and item.formula)
        values = {term.symbol: term.value for term in calculation.terms}
        assert eval(calculation.formula, FUNCTIONS | values) == pytest.approx(found.score, abs=1e-9)
        if symbols_in(calculation.formula):
            with_numbers = html.unescape(worked(calculation, found.score)).replace("−", "-")
            assert 'role="math"' in with_numbers
            assert all(number(values[name]) in with_numbers for name in symbols_in(calculation.formula))
        links = [link for item in found.evidence if isinstance(item, Alignment) for link in item.links]
        if (measure in registry.CLASSICAL and measure.id not in NOT_BY_WORDS) or measure.id in ALSO_BY_WORDS:
            from_order = (1 - values["alpha"]) * values["order"] if "order" in values else 0
            assert sum(link.added for link in links) + from_order == pytest.approx(found.score, abs=1e-9)
        for item in found.evidence:
            if isinstance(item, Vectors) and "dot" in values:
                assert sum(x * y for x, y in zip(item.a, item.b, strict=True)) == pytest.approx(values["dot"])
            if isinstance(item, Terms) and not item.formula:
                total = sum(term.value for term in item.terms)
                explained = 1 / (1 + math.exp(-total)) if "likeness" in values else total
                assert explained == pytest.approx(values.get("likeness", calculation.terms[0].value), abs=1e-6)
            if isinstance(item, Alignment) and item.method == "shares":
                assert sum(map(sum, item.grid.scores)) == pytest.approx(values.get("cosine", 1), abs=1e-6)
            drawn = html.unescape(re.sub(r"</?(dfn|abbr|span)\b[^>]*>", "", draw(item, comparison.pair)))
            assert [text for text in shown_in(item) if text not in drawn] == []
        assert all(link.reason for link in links)
        assert found.score > 0 or any(isinstance(item, Note) and "Why 0" in item.text for item in found.evidence)


@given(
    st.text(st.characters(), max_size=30), st.text(st.sampled_from("aI n't’É\u0301\u200b\ud800.!-1İ\n"), max_size=12)
)
def test_any_text_scores_or_gets_a_message(a, b):
    assume(not pair_problem(a, b))
    comparison = Scorer(measures=registry.from_environment().shown).compare(a, b)
    assert all(0 <= score <= 1 for score in comparison.scores.values())
    json.dumps(comparison.to_dict(explain=True), allow_nan=False, ensure_ascii=False).encode()
