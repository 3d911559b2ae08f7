"""Seeded edits of each kind, to be read: python benchmarks/edits.py SEED [FILE]

The sentences are the lines of the file, or else those of the training splits.
"""

import random
import sys
from collections import defaultdict
from pathlib import Path

from sentsim_core import load_dataset
from sentsim_core.edits.what_if import EDITS
from sentsim_core.text.parser import parse

SOURCES = ("rte1:train", "rte2:train", "rte3:train", "msrp:train", "stsb:train", "paws:train", "sick:train")
EACH, LONGEST = 30, 25


def main(seed, file=None):
    if file:
        texts = Path(file).read_text(encoding="utf-8").splitlines()
    else:
        texts = sorted({text for name in SOURCES for pair in load_dataset(name) for text in pair})
    texts = [text for text in texts if len(text.split()) <= LONGEST and " ." not in text]
    random.Random(seed).shuffle(texts)
    found = defaultdict(list)
    for start in range(0, len(texts), 200):
        wanted = [kind for kind in EDITS if len(found[kind]) < EACH]
        for doc in parse(texts[start : start + 200]) if wanted else ():
            for kind in wanted:
                if len(found[kind]) < EACH and (edited := EDITS[kind].apply(doc)):
                    found[kind].append((doc.text, edited))
    for kind, edits in found.items():
        for number, (text, edited) in enumerate(edits, 1):
            print(kind, number, text, edited, sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
