"""The figures in docs/verdict.md. Give the folder of data sets, and then perhaps the functions to run."""

import csv
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

import etpc
import labelled
import numpy as np
from nltk.stem.porter import PorterStemmer

from sentsim_core import Scorer, Settings, diff
from sentsim_core.diagnosis.differing import cause_in
from sentsim_core.differences.profiles import profile
from sentsim_core.scoring.workers import tune_process
from sentsim_core.stats.metrics import auc
from sentsim_core.storage import paths

COSINE_ABOVE = 0.8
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


def figures(scores, gold, threshold):
    same = scores > threshold
    shares = {"auc": auc(scores, gold), "precision": gold[same].mean(), "recall": same[gold].mean()}
    counts = {"pairs": len(gold), "right": int((same == gold).sum()), "falsely_same": int((same & ~gold).sum())}
    return counts | {name: round(float(share), 3) for name, share in shares.items()}


def accuracy(folder, names=("auto", "small", "large")):
    """Writes each profile's figures into it."""
    public = labelled.public("test")
    sets = labelled.by_a_model() | public | {"paws": public["paws"][::4]}
    for name in names:
        scorer, measured = Scorer(Settings(entailment_model=name), measures=["meaning", "embedding"]), {}
        assert scorer.entailment.profile == name, scorer.entailment.warning
        for title, examples in sets.items():
            scores = scorer.score((example.a, example.b) for example in examples)
            gold = np.array([example.label for example in examples])
            measured[title] = figures(scores["meaning"], gold, 0.5)
            print(f"{name} on {title}: {measured[title]}")
            print(f"  the cosine at {COSINE_ABOVE}: {figures(scores['embedding'], gold, COSINE_ABOVE)}", flush=True)
        content = json.dumps(profile(name)._replace(accuracy=measured)._asdict(), indent=1)
        paths.data_file("profiles", f"{name}.json").write_text(content + "\n", "utf-8")


def relations(folder, ending=""):
    counts = defaultdict(Counter)
    for example in labelled.by_a_model(ending)["relations"]:
        counts[example.group][diff(example.a, example.b).relation] += 1
    print(f"The right relation: {sum(found[relation] for relation, found in counts.items())}")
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
    counts, scorer, by_cause = Counter(), Scorer(measures=["meaning"]), defaultdict(list)
    for example in (one for one in etpc.load(folder, split) if not one.types <= etpc.WHOLE_SENTENCE):
        cause = cause_in(scorer.pair(example.a, example.b), directed=False).name
        is_right = not example.types.isdisjoint(TYPES.get(cause, ()))
        counts.update(pairs=1, right=is_right, baseline=ADDITION in example.types)
        by_cause[cause].append(is_right)
        if example.types == {VALUE}:
            counts.update(values=1, values_right=is_right)
    print(f"Causes on ETPC {split}: {dict(counts)}")
    print({cause: f"{sum(rights)} of {len(rights)}" for cause, rights in by_cause.items()})


def links(folder, split="test"):
    """Each of our tokens stands for the file's word that it starts in."""
    hits = made = sure = 0
    lines = (folder / f"mtref/mtref-{split}.tsv").read_text(encoding="utf-8").splitlines()
    for row in csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        found = diff(row[1], row[3])
        a, b = ([one.text[: token.start].count(" ") for token in one.tokens] for one in found.sentences)
        ours, gold = {f"{a[first]}-{b[second]}" for first, second in found.links}, set(row[7].split())
        hits, made, sure = hits + len(ours & gold), made + len(ours), sure + len(gold)
    print(f"F1 of the links on MTRef {split}: {2 * hits / (made + sure):.3f}")


if __name__ == "__main__":
    tune_process()
    for name in sys.argv[2:] or ("relations", "marks", "causes", "links", "accuracy"):
        globals()[name](Path(sys.argv[1]))
