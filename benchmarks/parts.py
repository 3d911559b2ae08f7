"""The figures on texts of several sentences. Give the folder of data sets, and then perhaps the functions to run."""

import csv
import json
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np

from sentsim_core import Scorer, diff, load_dataset
from sentsim_core.checking.outcome import allowed, judged, worst_score
from sentsim_core.differences.parts.support import shared_bigrams
from sentsim_core.models.entailment import LARGE
from sentsim_core.scoring.workers import tune_process
from sentsim_core.stats.metrics import auc

PAIRS = Path(__file__).parent / "pairs"


def records(path):
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def score(reference, answer, allow, question=""):
    allowance = allowed(allow or None)
    return worst_score(judged(Scorer(measures=["meaning"]), reference, answer, allowance, question), allowance)


def is_named(found, row):
    """Whether a part has the fault's status, and holds its sentence."""
    return any(
        part.status == row["fault"] and any(sentence and sentence.rstrip(".") in text for sentence, text in sides)
        for part in found.parts
        for sides in [((row["sentence_a"], part.a), (row["sentence_b"], part.b))]
        if not part.is_whole
    )


def paragraphs(folder, name="paragraphs.jsonl"):
    counts = Counter()
    for row in records(PAIRS / name):
        found, kind = diff(row["a"], row["b"]), "sound" if row["fault"] == "none" else "faulty"
        counts.update({kind: 1, f"{kind} passed": found.same, "named": kind == "faulty" and is_named(found, row)})
    print(f"Paragraphs: {dict(counts)}")


def answers(folder, name="answers.jsonl"):
    counts = Counter()
    for row in records(PAIRS / name):
        kind = "sound" if row["passes"] else "faulty"
        counts.update({kind: 1, f"{kind} passed": score(row["a"], row["b"], row["allow"], row["question"]) > 0.5})
    print(f"Answers: {dict(counts)}")


def nq301(folder, half=1):
    """Agreement with people. An answer passes if it gives one of the references."""

    def read(judge):
        with (folder / f"nq301/NQ301_{judge}.tsv").open(encoding="utf-8") as file:
            return {(row["Question"], row["Model answer"]): row for row in csv.DictReader(file, delimiter="\t")}

    people, others = read("human"), {"BEM": read("BEM"), "GPT-4": read("gpt-4")}
    references = {question: row["Gold answers"].split(" | ") for (question, _), row in others["BEM"].items()}
    agreeing, counts = Counter(), Counter()
    for (question, answer), row in people.items():
        if (int(row["id"]) > 150) != half:
            continue
        listed = references[question]
        said = {
            name: rows[question, answer]["Acceptable?"] == "Yes"
            for name, rows in others.items()
            if (question, answer) in rows
        }
        said["a search"] = any(reference.lower() in answer.lower() for reference in listed)
        said["ours"] = any(map(str.isalnum, answer)) and any(
            score(one, answer, "added", question) > 0.5 for one in listed
        )
        counts.update(list(said))
        agreeing.update(name for name in said if said[name] == (row["Acceptable?"] == "Yes"))
    print("NQ301:", {name: f"{agreeing[name] / count:.3f} of {count}" for name, count in counts.items()})


def summedits(folder, split="test"):
    rows = json.loads((folder / "summedits/summedits_scitldr.json").read_bytes())
    rows = [row for row in rows if row["split"] == split]
    passed = np.array([score(row["doc"], row["summary"], "missing") > 0.5 for row in rows])
    gold = np.array([row["label"] == 1 for row in rows])
    sound, faulty = passed[gold].mean(), (~passed[~gold]).mean()
    print(f"SummEdits, {len(rows)}: balanced accuracy {(sound + faulty) / 2:.3f} ({sound:.3f} and {faulty:.3f})")


def qags(folder, half=1):
    articles = records(folder / "qags/mturk_cnndm.jsonl")
    middle = len(articles) // 2
    ours, bigrams, gold = [], [], []
    for article in articles[middle:] if half else articles[:middle]:
        for one in article["summary_sentences"]:
            ours.append(score(article["article"], one["sentence"], "missing"))
            bigrams.append(shared_bigrams(one["sentence"], article["article"]))
            gold.append(sum(response["response"] == "yes" for response in one["responses"]) >= 2)
    ours, bigrams, gold = map(np.array, (ours, bigrams, gold))
    print(f"QAGS, {len(gold)} sentences: AUC {auc(ours, gold):.3f}; shared bigrams {auc(bigrams, gold):.3f}")


def speed(folder):
    """Each text is new to the models. The sentences are MSRP's paraphrases."""
    unused = iter([(one.a, one.b) for one in load_dataset("msrp:train").examples if one.label])

    def seconds(function, *arguments):
        start = time.perf_counter()
        function(*arguments)
        return time.perf_counter() - start

    def of_texts(reworded, kept=0):
        pairs = [next(unused) for _ in range(reworded)] + [(next(unused)[0],) * 2 for _ in range(kept)]
        return seconds(diff, *("\n\n".join(side) for side in zip(*pairs, strict=True)))

    of_texts(3)
    single = np.mean([seconds(LARGE.predict, [pair, pair[::-1]]) for pair in (next(unused) for _ in range(20))])
    five = np.mean([of_texts(5) for _ in range(4)])
    sound = [row for row in records(PAIRS / "paragraphs-tuning.jsonl") if row["fault"] == "none"]
    answer = np.mean([seconds(diff, row["a"], row["b"]) for row in sound if row["a"].count(". ") == 4])
    print(f"One pair that the large model reads both ways: {single * 1000:.0f} ms. As multiples of that:")
    print(f"Five sentences a side: {answer / single:.1f} for a sound answer, {five / single:.1f} for MSRP's")
    print(f"300 sentences with 10 edits: {of_texts(10, 290) / single:.1f}")
    print(f"Fifty sentences a side ÷ five: {of_texts(50) / five:.1f}")


if __name__ == "__main__":
    tune_process()
    for name in sys.argv[2:] or ("paragraphs", "answers", "nq301", "summedits", "qags", "speed"):
        globals()[name](Path(sys.argv[1]))
