"""Fits each profile in data/profiles, on training splits and tuning pairs alone, and prints what each rule gains.

python scripts/fit_verdict.py DATASETS [PROFILE ...]
"""

import json
import random
import sys
from pathlib import Path

import etpc
import labelled
import numpy as np
from sklearn.linear_model import LogisticRegression

from sentsim_core import Scorer, Settings
from sentsim_core.differences import entailment, marks, relation, verdict
from sentsim_core.differences.kinds import MATTERING
from sentsim_core.differences.profiles import profile
from sentsim_core.differences.rules import apply_rules
from sentsim_core.scoring.workers import batches, tune_process
from sentsim_core.storage import paths

PAIRS_OF_A_SET = 1200
BARS = (0.3, 0.5, 0.7, 0.8, 0.9, 0.95)
FALSE_SAME_COSTS = 2
"""As many missed rewordings."""
LEAST_GAIN = FALSE_SAME_COSTS
"""A rule is kept only if it saves that many, among all the tuning pairs."""


def read(name, examples, bar):
    """Each example that the models are asked about, with its pair, the rules' findings and the models' answers."""
    scorer = Scorer(Settings(entailment_model=name))
    assert scorer.entailment.profile == name, scorer.entailment.warning
    for batch in batches(examples, 100):
        given = [(example, scorer.pair(example.a, example.b)) for example in batch]
        asked = [(example, pair) for example, pair in given if verdict.question(verdict.plain_pair(pair))]
        plain = [verdict.plain_pair(pair) for _, pair in asked]
        answers = entailment.both_ways(scorer.entailment, list(map(verdict.question, plain)), bar)
        for (example, pair), found, answer in zip(asked, map(apply_rules, plain), answers, strict=True):
            yield example, pair, found, answer


def fit(rows, labels):
    model = LogisticRegression(C=10, fit_intercept=False, max_iter=2000)
    model.fit([list(row.values()) for row in rows], labels)
    return dict(zip(rows[0], model.coef_[0].round(3).tolist(), strict=True))


def bar_and_rules(name, sets):
    """The bar with the least cost, and then the rules that lower that, the best first."""
    cases = list(read(name, [example for examples in sets.values() for example in examples], BARS[0]))
    gold = np.array([example.label for example, *_ in cases])
    weaker = np.array([min(answers.final.implied) for *_, answers in cases])
    rules = (relation.MEASURED, *MATTERING)
    vetoed = {rule: np.array([bool(relation.vetoes(found, [rule])) for _, _, found, _ in cases]) for rule in rules}

    def cost(bar, chosen):
        same = np.all([weaker > bar, *(~vetoed[rule] for rule in chosen)], axis=0)
        return int(FALSE_SAME_COSTS * (same & ~gold).sum() + (~same & gold).sum())

    def least(chosen):
        return min(cost(bar, chosen) for bar in BARS)

    kept = []
    while True:
        gains = {rule: least(kept) - least([*kept, rule]) for rule in rules if rule not in kept}
        print(f"{name}: with {kept} the cost is {least(kept)}. One rule more gains: {gains}")
        if max(gains.values()) < LEAST_GAIN:
            return min(BARS, key=lambda bar: cost(bar, kept)), kept
        kept.append(max(gains, key=gains.get))


def marking(name, datasets, bar):
    rows, labels = [], []
    examples = [example for example in etpc.load(datasets, "train") if example.has_words]
    for example, pair, found, answers in read(name, examples, bar):
        for side in (0, 1):
            for token, features in marks.word_features(found, side, answers.final.implied[side]).items():
                rows.append(features)
                labels.append(example.is_marked(side ^ verdict.is_swapped(pair), token))
    return fit(rows, labels)


def likeness(name, sets, bar):
    """Each set has an intercept of its own while fitting, since each draws its line elsewhere. Their mean is kept."""
    rows, labels = [], []
    for title, examples in sets.items():
        for example, _, found, answers in read(name, examples, bar):
            features = relation.likeness_features(found, answers)
            unused = ("always",) if name == "auto" else ("always", "screened_")
            features = {feature: value for feature, value in features.items() if not feature.startswith(unused)}
            rows.append({other: other == title for other in sets} | features)
            labels.append(example.label)
    fitted = fit(rows, labels)
    return {"always": round(sum(fitted.pop(title) for title in sets) / len(sets), 3)} | fitted


def main(datasets, *names):
    public = {
        title: random.Random(0).sample(pairs, PAIRS_OF_A_SET) for title, pairs in labelled.public("train").items()
    }
    for name in names or ("small", "auto", "large"):
        bar, rules = bar_and_rules(name, public | labelled.by_a_model("-tuning"))
        fitted = profile(name)._replace(
            implied_above=bar,
            rules=rules,
            marks=marking(name, Path(datasets), bar),
            likeness=likeness(name, public, bar),
        )
        paths.data_file("profiles", f"{name}.json").write_text(json.dumps(fitted._asdict(), indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    tune_process()
    main(*sys.argv[1:])
