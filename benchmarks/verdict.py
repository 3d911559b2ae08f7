"""The figures in docs/verdict.md. Give the folder of data sets, and then perhaps the functions to run."""

import csv
import sys
from collections import Counter, defaultdict
from pathlib import Path

import etpc
import numpy as np
from nltk.stem.porter import PorterStemmer

from sentsim_core import Scorer, diff, load_dataset
from sentsim_core.diagnosis.causes import difference_in
from sentsim_core.differences.digest import Digest
from sentsim_core.scoring.workers import tune_process
from sentsim_core.stats.metrics import auc

PAIRS = Path(__file__).parent / "pairs"
ADDITION, VALUE = "Addition/Deletion", "Same Polarity Substitution (named ent.)"
OPPOSED = [f"Opposite polarity substitution ({how})" for how in ("contextual", "habitual")] + ["Negation switching"]
TYPES = {
    **dict.fromkeys(("a_says_more", "b_says_more", "each_adds"), (ADDITION,)),
    **dict.fromkeys(("quantity", "time", "name"), (VALUE,)),
    **dict.fromkeys(("negation", "opposite"), OPPOSED),
    **dict.fromkeys(("other", "force", "question"), ("Same Polarity Substitution (contextual)",)),
    "roles": ("Converse substitution", "Diathesis alternation"),
}
"""ETPC's, for each of our causes."""


def rows_of(path):
    return list(csv.reader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def public(folder):
    stsb = [
        one._replace(label=one.grade >= 4.5)
        for one in load_dataset("stsb").examples
        if one.grade >= 4.5 or 2 <= one.grade <= 3.2
    ]
    sets = {"MSRP": load_dataset("msrp").examples, "STS-B": stsb, "PAWS": load_dataset("paws").examples[::4]}
    print("| Test split | Pairs | AUC | The cosine's | “Same” is right | Similar pairs called the same |")
    for name, examples in sets.items():
        scores = Scorer(measures=["meaning", "embedding"]).score((one.a, one.b) for one in examples)
        gold, same = np.array([one.label for one in examples]), scores["meaning"] > 0.5
        figures = auc(scores["meaning"], gold), auc(scores["embedding"], gold), gold[same].mean(), same[gold].mean()
        print(f"| {name} | {len(gold):,} | {' | '.join(f'{one:.3f}' for one in figures)} |", flush=True)


def relations(folder, name="relations.tsv"):
    counts, verdicts, by_cosine = defaultdict(Counter), Counter(), 0
    rows = rows_of(PAIRS / name)[1:]
    for a, b, relation, _ in rows:
        comparison = Scorer(measures=["meaning", "embedding"]).compare(a, b)
        found = comparison.diff()
        counts[relation][found.relation] += 1
        verdicts["same or not"] += found.same == (relation == "same")
        verdicts["with unsure as wrong"] += found.verdict == ("same" if relation == "same" else "different")
        verdicts["relation"] += found.relation == relation
        by_cosine += (comparison.scores["embedding"] > 0.8) == (relation == "same")
    print(f"Right of {len(rows)}: {dict(verdicts)}; the cosine at 0.8: {by_cosine}")
    for relation, found in counts.items():
        print(relation, dict(found.most_common()))


def marks(folder, split="test"):
    """Over content words. The baseline marks each whose stem the other side lacks."""
    stem, cells = PorterStemmer().stem, defaultdict(Counter)
    for example in (one for one in etpc.load(folder, split) if one.has_words):
        found = diff(example.a, example.b)
        for side, sentence in enumerate(found.sentences):
            marked = {at for one in found.mattering for at in one.positions(side)}
            stems = {stem(token.word) for token in found.sentences[1 - side].words}
            for token in sentence.content:
                cells["ours"][token.position in marked, example.is_marked(side, token)] += 1
                cells["unshared stems"][stem(token.word) not in stems, example.is_marked(side, token)] += 1
    for name, of in cells.items():
        hits, misses = of[True, True], of[True, False] + of[False, True]
        print(f"Word F1 on ETPC {split}, {name}: {2 * hits / (2 * hits + misses):.3f}")


def causes(folder, split="test"):
    """Whether the main cause is of a type that the annotators marked. The baseline always says "an addition"."""
    counts = Counter()
    for example in (one for one in etpc.load(folder, split) if not one.types <= etpc.WHOLE_SENTENCE):
        cause = difference_in(Digest.of(diff(example.a, example.b))).name
        is_right = not example.types.isdisjoint(TYPES.get(cause, ()))
        counts.update(pairs=1, right=is_right, baseline=ADDITION in example.types)
        if example.types == {VALUE}:
            counts.update(values=1, values_right=is_right)
    print(f"Causes on ETPC {split}: {dict(counts)}")


def links(folder, split="test"):
    """Each of our tokens stands for the file's word that it starts in."""
    hits = made = sure = 0
    for row in rows_of(folder / f"mtref/mtref-{split}.tsv"):
        found = diff(row[1], row[3])
        a, b = ([one.text[: token.start].count(" ") for token in one.tokens] for one in found.sentences)
        ours, gold = {f"{a[first]}-{b[second]}" for first, second in found.links}, set(row[7].split())
        hits, made, sure = hits + len(ours & gold), made + len(ours), sure + len(gold)
    print(f"F1 of the links on MTRef {split}: {2 * hits / (made + sure):.3f}")


if __name__ == "__main__":
    tune_process()
    for name in sys.argv[2:] or ("relations", "marks", "causes", "links", "public"):
        globals()[name](Path(sys.argv[1]))
