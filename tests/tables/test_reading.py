"""However a table was saved, it gives the same pairs."""

import csv
import io
import json
import random
import shlex
import zipfile

import openpyxl
import pandas as pd
import pyarrow
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from sentsim_core import SentSimError, load_dataset, read_pairs
from sentsim_core.datasets import catalogue
from sentsim_core.datasets.pair_file import open_pairs
from sentsim_core.resources import language
from sentsim_core.storage import paths
from sentsim_core.tables.inputs import InputFile, Limits, ReadOptions

ROWS = [
    ("Who’s at the café?", "Is it €7, or more?", 1),
    ("The bus left early.", "A ship came late.", 0),
    ("Tea is hot.", "The tea is warm.", 1),
]
HEADER = ("sentence1", "sentence2", "label")


def read(content, **choices):
    return read_pairs(InputFile("pairs.csv", content.encode() if isinstance(content, str) else content), **choices)


def triples(dataset):
    return [(one.a, one.b, one.label) for one in dataset.examples]


def delimited(rows, separator=",", end="\n", quoting=csv.QUOTE_MINIMAL):
    out = io.StringIO()
    for row in rows:
        line = io.StringIO()
        csv.writer(line, delimiter=separator, quoting=quoting).writerow(row)
        out.write(line.getvalue()[:-2] + end)
    return out.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


SENTENCE = st.text(st.sampled_from("ab ,;|\t\"\n\\'é€’"), max_size=10).map(lambda middle: f"Go{middle}on.")
TABLES = st.lists(st.tuples(SENTENCE, SENTENCE, st.integers(0, 1)), min_size=1, max_size=5)


@settings(max_examples=200)
@given(
    TABLES,
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"]),
    st.sampled_from(["", "sep={}", "My pairs", "{}{}"]),
    st.booleans(),
)
def test_round_trip_through_every_dialect(rows, separator, end, quoting, encoding, above, offset):
    table = [("",) * offset + row for row in (HEADER, *rows)]
    text = (above.replace("{}", separator) + end) * bool(above) + delimited(table, separator, end, quoting)
    assert triples(read(text.encode(encoding))) == rows


@settings(max_examples=15)
@given(TABLES)
def test_round_trip_through_structured_formats(rows):
    frame = pd.DataFrame(rows, columns=HEADER)
    saved = [frame.to_json(orient=layout) for layout in ("records", "columns", "split", "index", "values")]
    saved += [
        frame.to_json(orient="records", lines=True),
        json.dumps({"data": frame.to_dict("records")}, indent=1),
        frame.to_parquet(),
    ]
    saved += [workbook(Notes=[["About this"]], Pairs=[["Title"], [], *([None, *row] for row in (HEADER, *rows))])]
    for content in saved:
        assert triples(read(content)) == rows
    assert triples(read_pairs(frame)) == rows


@pytest.mark.parametrize(
    "content",
    [
        delimited(
            [("Sentence 1", "Sentence 2", "Label"), *((a, b, str(bool(n)).upper()) for a, b, n in ROWS), ("", "", "")],
            ";",
            "\r\n",
        ).encode("cp1252"),
        delimited([HEADER, *ROWS], end="\r").encode("mac-roman"),
        delimited([("Text A", "Text B", "Similar"), *((a, b, "Yes" if n else "no") for a, b, n in ROWS)], "\t").encode(
            "utf-16"
        ),
        delimited(
            [("To check", "", ""), ("", "", ""), ("question1", "question2", "is_duplicate"), ROWS[0], (), *ROWS[1:]]
        ),
        delimited([("id", "asked", "known", "same"), *((n, *row) for n, row in enumerate(ROWS, 7))]),
        delimited(ROWS, "\t"),
        delimited(ROWS),
        "```json\n// pairs\n" + pd.DataFrame(ROWS, columns=HEADER).to_json(orient="records", indent=1) + "\n```",
        "sentence1, sentence2, label\n" + "".join(f'"{a}", "{b}", {n}\n' for a, b, n in ROWS),
    ],
)
def test_as_people_save_it(content):
    assert triples(read(content)) == ROWS


@pytest.mark.parametrize("separator", "\t,")
def test_a_stray_quotation_mark_swallows_nothing(separator):
    rows = [('"Wait he said.', "He said wait.", "1"), ("Snow fell.", 'It was dry."', "0"), ("Go on.", "Go.", "1")]
    dataset = read("\n".join(separator.join(row) for row in (HEADER, *rows)))
    assert list(dataset) == [row[:2] for row in rows]


def test_every_row_is_accounted_for():
    dataset = read(f"id,s1,s2\n01,None,N/A\n02,404,Gone\n03,,Blank\n04,Well, yes,No\n05,{'a ' * 1001}b,Long\n")
    assert list(dataset) == [("None", "N/A"), ("404", "Gone"), ("", ""), ("", ""), ("", "")]
    assert [problem[:27] for problem in dataset.problems] == [
        "Line 4: Sentence A is blank",
        "Line 5: It has more than th",
        "Line 6: Sentence A has 2,00",
    ]
    broken = read('{"a": "Go on.", "b": "Go."}\n{"a": "Cut\n{"a": "Stop.", "b": "Halt."}')
    assert len(broken) == 3 and broken.problems[0].startswith("Line 2")


def test_labels():
    graded = read("a;b;score\nGo on.;Go.;4,5\nStop.;Go.;0,25\nRun.;Go.;\n")
    assert [(one.label, one.grade) for one in graded.examples] == [(True, 4.5), (False, 0.25), (None, None)]
    assert read("a;b;score\nGo on.;Go.;4,5\n", cutoff=5).labels.tolist() == [0]
    named = "a,b,label\nGo on.,Go.,Close\nStop.,Go.,far\n"
    assert read(named, positive="close").labels.tolist() == [1, 0]
    assert not read(named, label="none").is_labelled


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b,label\nGo on.,Go.,2\nStop.,Go.,1\n", "--positive"),
        ("x,y,z\nGo on now.,Go home now.,Do not go.\n", "--a"),
        ("cat,dog\nsofa,couch\n", "--header"),
        (workbook(One=[HEADER, *ROWS], Two=[HEADER, *ROWS]), "--sheet"),
        ("Just one line of prose.\nAnd another.\n", "sentsim dedupe"),
        ("sentence1,sentence2\n", "no rows"),
        ("sentence2,label\nGo on.,1\n", "not two columns of text"),
        (b"", "is empty"),
        (b"%PDF-1.7", "is a PDF"),
        (b"PK\x03\x04 cut short", "not a workbook"),
        (random.Random(0).randbytes(2000), "If it is a table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_questions_and_refusals(content, message):
    with pytest.raises(SentSimError, match=message):
        read(content)


def test_limits():
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 100_000)
    for content, message in (
        (delimited(ROWS).encode(), "over 2 rows"),
        (b" " * 5001, "is over"),
        (packed.getvalue(), "unpacked"),
    ):
        with pytest.raises(SentSimError, match=message):
            open_pairs(InputFile("x", content), ReadOptions(), Limits(5000, 2)).dataset()


@pytest.mark.parametrize("name", ["msrp", "stsb", "sick", "paws", "trec9", "rte3"])
def test_the_benchmarks_own_files(benchmark, name):

    benchmark(name)
    file = catalogue.resolve(name)[0].splits["test"].file
    dataset = read_pairs(paths.find_dataset_file(file) or language.corpora_folder() / file)
    assert [one[1:5] for one in dataset.examples] == [
        (one.a.strip(), one.b.strip(), *one[3:5]) for one in load_dataset(name).examples
    ]


def fuzz(seed, runs):
    """Damaged tables give pairs or one of our own messages, and nothing else. Returns how many were read."""
    draw, frame = random.Random(seed), pd.DataFrame(ROWS, columns=HEADER)
    texts = [
        delimited([HEADER, *ROWS]),
        delimited(ROWS, "\t"),
        "sep=;\n1;2\n3;4",
        frame.to_json(),
        frame.to_json(orient="records", lines=True),
        "[[1,2],{}]",
    ]
    seeds = [*(text.encode() for text in texts), texts[0].encode("utf-16"), workbook(A=ROWS), frame.to_parquet()]
    scraps = [
        *(bytes([byte]) for byte in b'",;\t\n\r|{}[]:\\\x00\xff\xe9 01'),
        b"null",
        b"1e999",
        b"\\ud800",
        "²".encode(),
    ]
    read_whole = 0
    for _ in range(runs):
        content = bytearray(draw.choice(seeds))
        for _ in range(draw.randint(1, 6)):
            at = draw.randrange(len(content) + 1)
            content[at : at + draw.choice([0, 0, 1, 1, 9, 60])] = draw.choice([*scraps, b"", b""])
        try:
            read_whole += bool(read(bytes(content)))
        except SentSimError as error:
            assert len(str(error)) > 30
    return read_whole


def test_fuzz():
    assert fuzz(seed=1, runs=1000) > 200


def labelled(values, heading="label"):
    return delimited([("a", "b", heading), *((f"Cat {n} slept.", "It rained.", v) for n, v in enumerate(values))])


@pytest.mark.parametrize(("values", "similar"), [([1, 0] * 30 + [9], 30), ([0.5, 4.5, 2, 5] * 15 + [99], 30)])
def test_a_stray_label_is_reported_and_moves_no_other(values, similar):
    dataset = read(labelled(values))
    assert [one.label for one in dataset.examples].count(True) == similar
    assert dataset.examples[-1][3:5] == (None, None) and dataset.problems[0].startswith("Line 62")


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        (labelled(range(1, 8)), "--cutoff"),
        (labelled(["yes", "no"], "is_different"), "--label"),
        (labelled([0, 0, 1, 2]), "--positive 1"),
        ("id,text,label\nx1,The bus left.,1\nx2,It rained all day.,0\n", "--a and --b"),
    ],
)
def test_a_doubtful_reading_is_asked_about(text, flag):
    with pytest.raises(SentSimError, match=flag):
        read(text)


def test_a_class_is_matched_in_any_spelling():
    assert [one.label for one in read(labelled(["1", "1.0", "TRUE", "2"]), positive=1).examples] == [1, 1, 1, 0]


@pytest.mark.parametrize("first", ["It is hot.\tIt is warm.", "It is hot.\t\t", "It is hot.\tIt is warm.\tunsure"])
def test_an_odd_first_pair_is_no_title_and_no_heading(first):
    assert len(read(f"{first}\n" + delimited(ROWS * 10, "\t"))) == 31


@pytest.mark.parametrize(
    "rows",
    [
        [("s1", "s2", "s1_text", "s2_text", "label"), *((7, 8, *row) for row in ROWS)],
        [("source", "target", "utterance", "rewrite", "label"), *(("wiki", "en", *row) for row in ROWS)],
        [("a", "b", "quality", "is_paraphrase"), *((a, b, 5, label) for a, b, label in ROWS)],
        [HEADER, *((number, *row) for number, row in enumerate(ROWS, 1))],
    ],
    ids=["ids", "codes", "two labels", "row numbers from R"],
)
def test_headings_that_mislead(rows):
    assert triples(read(delimited(rows))) == ROWS


def test_a_row_that_lost_a_cell_is_reported():
    text = "id,a,b,label\n1,It is hot.,It is warm.,1\n2,He bought a car.,0\n3,It is hot.,It is cold.,0\n"
    assert read(text).problems[0].startswith("Line 3: It has fewer")


@pytest.mark.parametrize("text", ["Óscar left.", "SÃO PAULO grew.", "BOTÕES are sold."])
def test_windows_capitals_are_not_taken_for_mac_quotes(text):
    assert read(f"a,b\n{text},It rained.\n".encode("cp1252")).examples[0].a == text


def test_class_names_outrank_the_numbers():
    table = pyarrow.table(
        {"premise": ["Owls hunt.", "It rained."], "hypothesis": ["Birds hunt.", "Go."], "label": [0, 1]}
    )
    features = {"info": {"features": {"label": {"names": ["entailment", "not_entailment"], "_type": "ClassLabel"}}}}
    parquet.write_table(table.replace_schema_metadata({"huggingface": json.dumps(features)}), saved := io.BytesIO())
    beside = table.to_pandas().assign(label_text=["entailment", "not entailment"]).to_csv(index=False)
    for content in (saved.getvalue(), beside):
        assert read(content).labels.tolist() == [1, 0]
        assert read(content, positive=0).labels.tolist() == read(content, positive="entailment").labels.tolist()


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ([-1, -1], [None, None]),
        ([1, 0, -1], [True, False, None]),
        ([1, -1], [True, False]),
        ([4, 3.3, 3, 0], [1, 1, 0, 0]),
    ],
)
def test_minus_one_and_a_scale_to_four(values, labels):
    dataset = read(labelled(values))
    assert ([one.label for one in dataset.examples], dataset.problems) == (labels, ())


def test_a_column_is_no_label_just_for_its_two_values():
    with pytest.raises(SentSimError, match=r"Checked, or none.*--label 3"):
        read(labelled(["TRUE", "FALSE"], "Checked"))
    assert not read(",s1,s2\n0,Go on.,Go.\n1,Stop.,Halt.\n").is_labelled
    assert not read("0,Go on.,Go.\n1,Stop.,Halt.\n").is_labelled


def test_grades_before_the_sentences():
    assert read("4.6\tGo on.\tGo.\n0.5\tStop.\tIt rained.\n").grades.tolist() == [4.6, 0.5]


def test_no_row_is_dropped_unasked():
    assert len(read("tall,high,1\nwet,dry,0\nsource,target,0\nfirst,second,0\nrug,mat,1\n")) == 5
    assert len(read("tall,high\nwet,dry\nleft,right\nrug,mat\n", header=0)) == 4
    for first in ("Thank you,Many thanks", "What they asked us,What we told them"):
        with pytest.raises(SentSimError, match="--header"):
            read(f"{first}\nIt is hot.,It is warm.\nGo on.,Stop.\n")


def test_as_r_writes_it():
    text = '"original"\t"new"\n"1"\t"He said \\"go\\" twice."\t"He spoke."\n"2"\tNA\t"Go on."\n"3"\t"NA"\t"Sodium."\n'
    assert list(read(text)) == [('He said "go" twice.', "He spoke."), ("", ""), ("NA", "Sodium.")]


def test_a_cell_is_never_altered():
    cell = "Type:\r\n```sh\nls\n```\n\x1a end"
    assert read(delimited([HEADER, (cell, "List it.", 1), *ROWS])).examples[0].a == cell


def test_quotation_marks_that_go_wrong_are_reported_by_line():
    good = '1,"Yes, go.",Go.\n2,"No, stop.",Stop.\n3,"Well, wait.",Wait.\n'
    assert "lines 5 to 6" in read(f'id,a,b\n{good}4,"Run,Ran.\n5,Sit",Sat.\n').problems[0]
    assert read(f'id,a,b\n{good}4,"Run" he said,Ran.\n').problems[0].startswith("Line 5: A quotation mark")


def test_two_texts_in_a_list_are_the_sentences():
    record = {"questions": {"id": [7, 8], "text": ["Is it far?", "How far is it?"]}, "is_duplicate": True}
    for content in (f"{json.dumps(record)}\n" * 2, pd.DataFrame([record] * 2).to_parquet()):
        assert triples(read(content))[0] == ("Is it far?", "How far is it?", True)


def test_a_guess_that_is_not_unicode_is_shown_with_its_words():
    content = "a;b\nWe saw Plzeň.;We went home.\n".encode("cp1250")
    assert "“Plzeò.”" in read(content).warnings[0] and "--encoding" in read(content).warnings[0]
    named = read(content, encoding="cp1250")
    assert (named.examples[0].a, named.warnings) == ("We saw Plzeň.", ())
    with pytest.raises(SentSimError, match=r"Line 2 .* is not utf-8"):
        read(content, encoding="utf-8")


def test_malformed_json_names_its_line():
    with pytest.raises(SentSimError, match="line 3"):
        read('[\n{"a": "Go on.", "b": "Go."},\n{"a": "Stop." "b": "Halt."}\n]')


def test_a_far_cell_and_a_far_date_are_refused():
    book = openpyxl.Workbook()
    book.active.append(["Go on.", "Go."])
    book.active["XFD900000"] = "x"
    book.save(far := io.BytesIO())
    with pytest.raises(SentSimError, match="far from its table"):
        read(far.getvalue())
    table = pyarrow.table({"a": ["Go."], "b": ["Stop."], "when": pyarrow.array([2**60], pyarrow.timestamp("us"))})
    parquet.write_table(table, late := io.BytesIO())
    with pytest.raises(SentSimError, match="out of range"):
        read(late.getvalue())


def test_a_hint_works_when_pasted():
    text = labelled(["it's $close", "far off"])
    with pytest.raises(SentSimError) as asked:
        read(text)
    flag, value = shlex.split(str(asked.value).partition("as in: ")[2])
    assert read(text, **{flag.removeprefix("--"): value}).labels.tolist() == [1, 0]
