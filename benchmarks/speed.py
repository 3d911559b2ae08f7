"""The figures in docs/speed.md, each a ratio within this run. Name some of the functions below to run only those."""

import csv
import filecmp
import itertools
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import chromium
import psutil
from classroom import hold_class, view, visitor
from playwright.sync_api import sync_playwright
from serving import serve

from sentsim_core import Scorer, load_dataset
from sentsim_core.datasets import catalogue
from sentsim_core.differences.entailment import both_ways
from sentsim_core.differences.profiles import profile
from sentsim_core.edits.leave_one_out import leave_out
from sentsim_core.measures import registry
from sentsim_core.models.encoder import MINILM
from sentsim_core.resources import hub, spacy_model
from sentsim_core.scoring.first_start import prepare
from sentsim_core.storage import paths

MODELS = (hub.ENCODER, hub.SMALL_ENTAILMENT, hub.LARGE_ENTAILMENT)
SENTSIM = [sys.executable, "-m", "sentsim_core"]
TAG_ONLY = """
import spacy, sys
nlp = spacy.load(sys.argv[1], exclude=["parser", "senter", "attribute_ruler", "lemmatizer", "ner"])
rows = [line.split("\\t") for line in open(sys.argv[2], encoding="utf-8-sig").read().splitlines()[1:]]
tags = [[token.tag_ for token in doc] for doc in nlp.pipe(text for row in rows for text in row[3:])]
"""
WITH_TORCH = """
import csv, sys
from sentence_transformers import SentenceTransformer
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
a, b = zip(*list(csv.reader(open(sys.argv[1], encoding="utf-8")))[1:])
print(model.similarity_pairwise(model.encode(list(a)), model.encode(list(b))).tolist())
"""


WITH_BOTH = (
    WITH_TORCH
    + f"""
from sentence_transformers import CrossEncoder
model = CrossEncoder("{hub.LARGE_ENTAILMENT.name}", device="cpu", model_kwargs={{"dtype": "float32"}})
print(model.predict([*zip(a, b), *zip(b, a)]).tolist())
"""
)


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    cpu: float

    def __str__(self):
        return f"{self.seconds:.1f} s ({self.cpu:.1f} s of CPU)"


def report(what, ratio, detail):
    print(f"| {what} | {ratio:.2f} | {detail} |", flush=True)


def process(command, one_core=False):
    """The seconds, the peak megabytes and the CPU seconds of a whole process."""
    start, peak, before = time.perf_counter(), 0, os.times()
    child = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    if one_core and hasattr(child, "cpu_affinity"):
        child.cpu_affinity(child.cpu_affinity()[:1])
    while child.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, child.memory_info().rss)
        time.sleep(0.02)
    assert child.returncode == 0, command
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(time.perf_counter() - start, peak / 1e6, cpu)


def table(folder, rows):
    """Benchmark pairs, each sentence made distinct by a number, so that no cache can help."""
    pairs = [pair for name in ("sick", "stsb:train", "sick:train", "rte3", "msrp") for pair in load_dataset(name)]
    with (folder / f"{rows}.csv").open("w", encoding="utf-8", newline="") as file:
        numbered = ((f"{n} {a}", f"{n} {b}") for n, (a, b) in zip(range(rows), itertools.cycle(pairs), strict=False))
        csv.writer(file).writerows(itertools.chain([("sentence1", "sentence2")], numbered))
    return folder / f"{rows}.csv"


def msrp(folder):
    file = paths.find_dataset_file(catalogue.sources()["msrp"].splits["test"].file)
    evaluate, rounds = [*SENTSIM, "evaluate", "msrp"], []
    for _ in range(3):
        shutil.rmtree(paths.score_cache_folder(), ignore_errors=True)
        commands = ([sys.executable, "-c", TAG_ONLY, spacy_model.find(), file], evaluate, evaluate)
        rounds.append([process(command, one_core=True)[0] for command in commands])
    tagging, cold, cached = map(statistics.median, zip(*rounds, strict=True))
    report("20 measures on MSRP test ÷ tagging alone", cold / tagging, f"{cold:.1f} s and {tagging:.1f} s")
    report("The same, first run ÷ cached", cold / cached, f"{cached:.2f} s cached")


def msrp_file(folder, pairs=None):
    with (folder / "msrp.csv").open("w", encoding="utf-8", newline="") as opened:
        csv.writer(opened).writerows([("sentence1", "sentence2"), *list(load_dataset("msrp"))[:pairs]])
    return folder / "msrp.csv"


def score(folder, *options, pairs=None):
    return process([*SENTSIM, "score", msrp_file(folder, pairs), "-o", folder / "out.csv", *options])


def one_job(folder):
    file = paths.find_dataset_file(catalogue.sources()["msrp"].splits["test"].file)
    tag_only = [sys.executable, "-c", TAG_ONLY, spacy_model.find(), file]
    rounds = [(score(folder, "--jobs=1"), process(tag_only)) for _ in range(3)]
    ours, theirs = sorted(rounds, key=lambda both: both[0].cpu / both[1].cpu)[1]
    report("`score --jobs 1` on MSRP test ÷ tagging alone, CPU time", ours.cpu / theirs.cpu, f"{ours} and {theirs}")


def against_torch(folder, measure, script, pairs=None):
    ours = score(folder, f"-m{measure}", pairs=pairs)
    theirs = process([sys.executable, "-c", script, msrp_file(folder, pairs)])
    report(f"`{measure}` on MSRP test ÷ sentence-transformers", ours.seconds / theirs.seconds, f"{ours} and {theirs}")
    memory = f"{ours.megabytes:.0f} MB and {theirs.megabytes:.0f} MB"
    report("The same, peak memory", ours.megabytes / theirs.megabytes, memory)
    return ours


def encoder(folder):
    alone = against_torch(folder, "embedding", WITH_TORCH)
    both = score(folder, "-membedding", "-mbertscore")
    report("With `bertscore` too ÷ `embedding`", both.seconds / alone.seconds, both)


def meaning(folder):
    against_torch(folder, "meaning", WITH_BOTH, pairs=400)


def copies(folder):
    """A page of memory that several processes map counts once in the sum of their proportional shares."""
    command = [*SENTSIM, "score", msrp_file(folder, 400), "-o", folder / "out.csv", "-mmeaning", "--jobs=2"]
    child, held, mapped = psutil.Popen(list(map(str, command)), stderr=subprocess.DEVNULL), 0, 0
    while child.poll() is None:
        with suppress(psutil.Error):
            maps = [part for process in (child, *child.children(recursive=True)) for part in process.memory_maps()]
            weights = [part for part in maps if "packed-" in part.path]
            held = max(held, sum(part.pss for part in weights))
            mapped = max(mapped, *(part.rss for part in weights), 0)
        time.sleep(1)
    report("The large model's memory under `--jobs 2` ÷ one copy", held / mapped, f"{held / 1e6:.0f} MB")


def word_by_word(folder):
    texts = [" ".join(pair[side] for pair in list(load_dataset("msrp"))[:30])[:2000] for side in (0, 1)]
    scorer = Scorer(measures=registry.from_environment().shown)
    scorer.compare("The models load now.", "They are loaded first.")
    start = time.perf_counter()
    comparison = scorer.compare(*texts)
    scoring, seconds = time.perf_counter() - start, {}
    for measure in scorer.measures:
        if measure.id in ("sem", "embedding", "meaning"):
            start = time.perf_counter()
            leave_out(comparison.pair, measure)
            seconds[measure.id] = time.perf_counter() - start
    detail = ", ".join(f"`{name}` {taken:.1f} s" for name, taken in seconds.items()) + f"; all {scoring:.1f} s"
    report("Word by word at 2,000 characters, slowest ÷ all measures", max(seconds.values()) / scoring, detail)


def files(folder, large=200_000):
    small = table(folder, 20_000)
    one, two = (process([*SENTSIM, "score", small, "--jobs", n, "-o", folder / f"out{n}.csv"]) for n in (1, 2))
    assert filecmp.cmp(folder / "out1.csv", folder / "out2.csv", shallow=False)
    report("20,000 pairs, one job ÷ two", one[0] / two[0], f"{one[0]:.0f} s and {two[0]:.0f} s; the same bytes")
    seconds, memory, _ = process([*SENTSIM, "score", table(folder, large), "-o", folder / "large.csv"])
    report(f"{large:,} pairs ÷ 20,000, time", seconds / one[0], f"{seconds:.0f} s")
    report(f"{large:,} pairs ÷ 20,000, peak memory", memory / one[1], f"{memory:.0f} MB and {one[1]:.0f} MB")


def one_pair(folder):
    nlp, scorer, tagging, scoring = spacy_model.load(["tok2vec", "tagger"]), Scorer(), [], []
    for a, b in list(load_dataset("msrp:train"))[:220]:
        start = time.perf_counter()
        list(nlp.pipe([a, b]))
        middle = time.perf_counter()
        assert all(result.evidence for result in scorer.compare(a, b).results.values())
        tagging.append(middle - start)
        scoring.append(time.perf_counter() - middle)
    tagged, scored = (statistics.median(times[20:]) * 1000 for times in (tagging, scoring))
    report("One new pair with all evidence ÷ its tagging", scored / tagged, f"{scored:.1f} ms and {tagged:.1f} ms")


def _waits(page, act, changing):
    """The median milliseconds from a key press until an element's text changes, timed in the page."""
    watch = """selector => { window.waited = new Promise(done => {
        const before = document.querySelector(selector).textContent; let start;
        addEventListener("keydown", () => { start = performance.now() }, true);
        const changed = () => document.querySelector(selector)?.textContent !== before;
        new MutationObserver(() => changed() && done(performance.now() - start))
            .observe(document.body, {subtree: true, childList: true, characterData: true}) }) }"""
    waits = []
    page.wait_for_selector(changing, timeout=120_000)
    for turn in range(23):
        page.wait_for_timeout(700)
        page.evaluate(watch, changing)
        act(turn)
        waits.append(page.evaluate("window.waited"))
    return statistics.median(waits[3:])


def screen(folder):
    (folder / "empty.py").write_text("import streamlit as st\nst.text(st.text_area('Sentence B'))", encoding="utf-8")
    streamlit = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        folder / "empty.py",
        "--server.address=127.0.0.1",
        "--server.headless=true",
    ]
    streamlit += ["--browser.gatherUsageStats=false", "--runner.postScriptGC=false", "--server.port"]
    with sync_playwright() as playwright, serve(streamlit) as empty, serve() as app:
        page = playwright.chromium.launch(executable_path=chromium.installed(), args=chromium.FLAGS).new_page()

        def edit(turn):
            page.get_by_role("textbox", name="Sentence B").fill(
                f"Nurse {turn} bought " + ("a car." if turn % 2 else "tea.")
            )
            page.keyboard.press("Control+Enter")

        page.goto(f"{empty.url}")
        page.get_by_role("textbox").fill("x")
        page.keyboard.press("Control+Enter")
        base = _waits(page, edit, "[data-testid=stText]")
        page.goto(app.url)
        edited = _waits(page, edit, ".ss-board")
        chosen = _waits(page, lambda turn: page.locator("a.ss-score").nth(turn).press("Enter"), "#detail")
        page.goto(f"{app.url}/benchmarks?tab=measure")
        page.wait_for_selector(".ss-spread", timeout=300_000)
        page.wait_for_selector("progress", state="detached", timeout=300_000)
        slider = page.get_by_role("slider")
        moved = _waits(page, lambda turn: slider.press("ArrowRight"), ".ss-spread")
        graded = _waits(page, lambda turn: slider.press("ArrowLeft"), ".ss-table")
    report("Edit to scores on screen ÷ an empty page's rerun", edited / base, f"{edited:.0f} ms and {base:.0f} ms")
    report("Choosing another measure ÷ an empty page's rerun", chosen / base, f"{chosen:.0f} ms")
    report("Moving a threshold ÷ an empty page's rerun", moved / base, f"{moved:.0f} ms")
    report("The same, until the table of metrics follows", graded / base, f"{graded:.0f} ms")


def verdict_wait(folder):
    models, times = Scorer().entailment, defaultdict(list)
    with serve() as app, visitor(app.url) as socket:
        for a, b in list(load_dataset("msrp:train"))[:90]:
            start = time.perf_counter()
            MINILM.encode([a, b])
            (answers,) = both_ways(models, [(a, b)], profile(models.profile).implied_above)
            own = time.perf_counter() - start
            viewed = view(socket, a=a, b=b)
            kind = "the screen settles" if answers.final == answers.screened else "the large model reads"
            times[kind].append((own, viewed.wait_for_scores, viewed.wait - viewed.wait_for_scores))
    for kind, rows in times.items():
        own, scores, after = (statistics.median(column) * 1000 for column in zip(*rows[3:], strict=True))
        detail = f"{after:.0f} ms and {own:.0f} ms; the other scores take {scores:.0f} ms"
        report(f"On Compare, the verdict on a pair that {kind} ÷ the models' own time", after / own, detail)


def classroom(folder):
    pairs = list(load_dataset("msrp:train"))
    with serve() as app:
        with visitor(app.url) as socket:
            alone = [view(socket, a=a, b=b) for a, b in pairs[-12:]][2:]
        together = [viewed for _, viewed in hold_class(app.url, pairs, "rte2", rounds=5, pause=5)]
        memory = psutil.Process(app.pid).memory_info().rss / 1e6
    for what, field in (("the scores'", "wait_for_scores"), ("the verdict's", "wait")):
        waits = [getattr(viewed, field) for viewed in together]
        median, slow = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
        single = statistics.median(getattr(viewed, field) for viewed in alone)
        detail = f"median {median:.2f} s, 95th percentile {slow:.2f} s, alone {single:.2f} s; {memory:.0f} MB"
        report(f"30 visitors, a pair every 5 s each: {what} median wait ÷ alone", median / single, detail)


def first_error(folder):
    shutil.rmtree(paths.score_cache_folder(), ignore_errors=True)
    with sync_playwright() as playwright, serve() as app:
        page = playwright.chromium.launch(executable_path=chromium.installed(), args=chromium.FLAGS).new_page()
        page.goto(app.url)
        page.wait_for_selector(".ss-answer .ss-foot", timeout=120_000)
        start = time.perf_counter()
        page.goto(f"{app.url}/errors?data=msrp&m=sem")
        page.wait_for_selector("a.ss-case", timeout=300_000)
        explained = time.perf_counter() - start
    scoring = score(folder, "-msem", "--jobs=1").seconds
    detail = f"{explained:.1f} s and {scoring:.1f} s"
    report("First explained error on a cold MSRP ÷ `score` with that measure", explained / scoring, detail)


def main():
    prepare()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    print("| What | Ratio | From |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        for kept in (paths.language_folder(), paths.downloads_folder(), *(model.folder() for model in MODELS)):
            if kept.is_dir():
                shutil.copytree(kept, Path(name, kept.name))
        os.environ["SENTSIM_HOME"] = name
        in_the_app = (screen, verdict_wait, classroom, first_error)
        for measure in (msrp, one_job, encoder, meaning, copies, one_pair, word_by_word, *in_the_app, files):
            if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
                measure(Path(name))


if __name__ == "__main__":
    main()
