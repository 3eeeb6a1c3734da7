"""The corpus readers, on made-up corpora in the official layouts. No test tries a real address."""

import codecs
import hashlib
import io
import re
import struct
import tarfile
import threading
from collections import Counter
from dataclasses import asdict
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

from textsim.basics.errors import MissingResource
from textsim.experiments.corpora.readers import READERS, read_dataset
from textsim.resources import catalogue

REAL = dict(catalogue.resources())
RULE = "  " + "-" * 72 + "\n"
WIRE = (
    f"{RULE}\n{RULE}\n     10:00 01/02/03: Page 1 (HHH) COURTS Owl\n{RULE}OWL FINED #5<\n"
    "\x19An owl _ a barn owl _ was fined for\nhooting at night.<\n\x19end<\n\x19\n"
)
OWL, MOTH = "courts/01.02.03/owl", "showbiz/02.02.03/moth"
STS_SETS = ["MSRpar", "MSRvid", "SMTeuroparl", "surprise.OnWN", "surprise.SMTnews"]
MSRP_HEADER = "Quality\t#1 ID\t#2 ID\t#1 String\t#2 String\n"


def workbook(rows):
    """An Excel 2 worksheet of strings: the simplest thing that xlrd reads."""
    records = [(0x09, struct.pack("<HH", 2, 0x10))]
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            records.append((0x04, struct.pack("<HH3xB", r, c, len(cell)) + cell.encode()))
    records.append((0x0A, b""))
    return b"".join(struct.pack("<HH", kind, len(body)) + body for kind, body in records)


CORPORA = {
    "sts2012": {
        f"{folder}/STS.{kind}.{name}.txt": text
        for folder, names in [("train", STS_SETS[:3]), ("test-gold", STS_SETS)]
        for name in names
        for kind, text in [
            ("input", f'"Owls hunt. \tOwls prey.\n{folder}\t{name}\n'),
            ("gs", "4.500\n0.000\n"),
        ]
    },
    "mohler": {
        "pairs.csv": 'answer,score,reference,assignment\n"Last in, first out",4.5,A stack.,1\n'
        "A queue,2,A tree.,2\n"
    },
    "evouna": {
        "answers.jsonl": "".join(
            f'{{"question": "which owl {n // 2}", "answer": "An owl.", "system": "s{n % 2}", '
            f'"references": ["Tyto", "owl"], "correct": {"true" if n % 2 else "false"}}}\n'
            for n in range(16)
        )
    },
    "stsb": {
        f"stsbenchmark/sts-{split}.csv": f'news\tx\t2012\t01\t2.5\t"Tea, hot.\t{split}\n'
        "forum\tx\t2016\t02\t5.0\tA café\x85.\tA bar.\tcredit\tcredit\n"
        for split in ("train", "dev", "test")
    },
    "lee2005": {
        "lee.cor": "Owls cost £5. \nBats fly.\nMoths rest.".encode("latin-1"),
        "lee_background.cor": "Rain fell. \nSnow fell.",
        "similarities0-1.txt": "1\t0.3\t0.2\n0\t1\t0.6\n0\t0\t1\n",
    },
    "clss": {
        f"paragraph2sentence.{split}.{kind}.tsv": text
        for split in ("train", "test")
        for kind, text in [("input", '"Owls hunt. Bats fly.\tOwls eat.\tNews-1\n'), ("gs", "2.5\n")]
    },
    "li2006": {
        "13.txt": "A punt is a boat.\nA skiff is a boat.",
        "5.txt": "A yew is a tree.\nA pike is a fish.",
    },
    "msrp": {
        "msr_paraphrase_train.txt": MSRP_HEADER + "0\t1\t2\tRain fell.\tShares fell.\n",
        "msr_paraphrase_test.txt": MSRP_HEADER + '1\t3\t4\t"Go, he said.\tHe said go.\n',
    },
    "wikipedia-rewrite": {
        "corpus-20090418/g0pA_taska.txt": "An owl’s a bird.\n".encode("cp1252"),
        "corpus-20090418/g0pA_taskb.txt": "Bats fly.\n\nAt night.\n",
        "corpus-20090418/orig_taska.txt": "Owls are birds.\n",
        "corpus-20090418/orig_taskb.txt": "Bats fly by night.\n",
        "file_information.csv": "File,Task,Category\ng0pA_taskb.txt,b,light\n"
        "g0pA_taska.txt,a,non\norig_taska.txt,a,orig\n",
    },
    "webis-cpc-11": {
        f"Webis-CPC-11/{n}-{kind}.txt": text
        for n, original, paraphrase, verdict in [
            (1, "The ferry\nsailed.", "The boat left.\n", "Yes"),
            (2, "The  ferry sailed.", " ", "No"),
            (10, "It rained.", "Rain fell.", "Yes"),
        ]
        for kind, text in [
            ("original", original),
            ("paraphrase", paraphrase),
            ("metadata", f"WorkTimeInSeconds: 9\nParaphrase: {verdict}\n"),
        ]
    },
    "meter": {
        f"meter_corpus/PA/rawtexts/{OWL}/owl1.txt": WIRE,
        f"meter_corpus/PA/annotated/{OWL}/owl1.sgml": "<annotated>",
        f"meter_corpus/PA/rawtexts/{MOTH}/moth1.txt": f"{RULE}Page 1\n{RULE}A moth sang.<\nmfl\n",
        "meter_corpus/PA/rawtexts/courts/01.02.03/bat/bat1.txt": WIRE,
        "meter_corpus/PA/rawtexts/courts/01.02.03/bat/bat2.sub": WIRE,
        f"meter_corpus/newspapers/rawtexts/{OWL}/owl1_sun.txt": "Owl pays £5.".encode("cp1252"),
        f"meter_corpus/newspapers/rawtexts/{OWL}/owl2_times.txt": "A hoot.\n\nA fine.\n",
        f"meter_corpus/newspapers/rawtexts/{MOTH}/moth3_star.txt": "Moth sings.",
        "meter_corpus/newspapers/rawtexts/courts/01.02.03/bat/bat4_sun.txt": "Two sources.",
        "meter_corpus/newspapers/rawtexts/courts/09.02.03/owl/owl5_sun.txt": "No source.",
        "meter_corpus/newspapers/rawtexts/showbiz/02.02.03/readme.txt": "No article.",
    },
}
METER_LABELS = {
    f"meter_corpus/file_index/{name}_derived.txt": f"meter_corpus/newspapers/rawtexts/{path}\n"
    for name, path in [
        ("courts/wholly", f"{OWL}/ owl1_sun.txt "),
        ("courts/non", f"{OWL}/owl2_times.txt"),
        ("courts/partially", "courts/01.02.03/bat/bat4_sun.txt"),
        ("showbiz/partially", f"{MOTH}/moth3_star.txt"),
    ]
}
every_corpus = pytest.mark.parametrize("name", READERS)


def write(path, files, top=""):
    """As a folder, or as the archive that the path's suffix names."""
    bodies = {top + n: b if isinstance(b, bytes) else b.encode() for n, b in files.items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".zip":
        with ZipFile(path, "w") as archive:
            for name, body in bodies.items():
                archive.writestr(name, body)
    elif path.suffix in (".tgz", ".gz"):
        with tarfile.open(path, "w:gz") as archive:
            for name, body in bodies.items():
                entry = tarfile.TarInfo(f"./{name}")
                entry.size = len(body)
                archive.addfile(entry, io.BytesIO(body))
    else:
        for name, body in bodies.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(body)
    return path


def read(*arguments, **options):
    """A MissingResource that escaped would skip the test."""
    try:
        return read_dataset(*arguments, **options)
    except MissingResource as error:
        pytest.fail(str(error))


def content(dataset):
    return asdict(dataset) | {"labels_remedy": None}


def pairs(part):
    return list(zip(part.ids, part.a, part.b, part.labels.tolist(), strict=True))


@pytest.fixture(autouse=True)
def no_real_address(monkeypatch):
    for name, found in REAL.items():
        files = [file._replace(address="") for file in found.files]
        monkeypatch.setitem(catalogue.resources(), name, found._replace(files=files))


@pytest.fixture
def root(tmp_path, monkeypatch):
    """An empty data folder, under a hidden one as the default is."""
    monkeypatch.setenv("TEXTSIM_DATA", str(tmp_path / ".cache" / "data"))
    return tmp_path / ".cache" / "data"


@pytest.fixture
def made_up(tmp_path):
    """Reads a made-up corpus, with some files changed. None removes one."""

    def read_changed(name, changes=(), reader=read, **options):
        files = {n: b for n, b in (CORPORA[name] | dict(changes)).items() if b is not None}
        return reader(name, write(tmp_path / "made-up", files), **options)

    return read_changed


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Offers each made-up corpus from this machine, in place of the real one."""
    served, asked = tmp_path / "served", []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=served)) as server:
        for name in CORPORA.keys() - {"meter", "mohler", "evouna"}:
            is_zipped = REAL[name].files[0].path.endswith(".zip")
            write(served / (REAL[name].files[0].path if is_zipped else name), CORPORA[name])
            files = [
                catalogue.File(
                    relative := path.relative_to(served).as_posix(),
                    f"http://127.0.0.1:{server.server_port}/{relative}",
                    f"sha256:{hashlib.sha256(path.read_bytes()).hexdigest()}",
                )
                for path in sorted((served / name).rglob("*"))
                if path.is_file()
            ]
            monkeypatch.setitem(catalogue.resources(), name, REAL[name]._replace(files=files))
        server.asked, server.folder = asked, served
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_sts2012(made_up):
    found = made_up("sts2012")
    names = ["MSRpar", "MSRvid", "SMTeuroparl", "OnWN", "SMTnews"]
    assert [part.name for part in found.test + found.train] == names + names[:3]
    assert pairs(found.test[3]) == [
        ("1", '"Owls hunt.', "Owls prey.", 4.5),
        ("2", "test-gold", "surprise.OnWN", 0.0),
    ]
    assert (found.train[0].a[1], found.order, found.dev) == ("train", None, [])


def test_sts2012_in_its_two_archives(made_up, tmp_path):
    for half in ("train", "test-gold"):
        files = {n: text for n, text in CORPORA["sts2012"].items() if n.startswith(half)}
        archive = write(tmp_path / "both" / f"{half}.tgz", files)
    np.testing.assert_equal(content(read("sts2012", archive.parent)), content(made_up("sts2012")))
    with pytest.raises(MissingResource, match=r"no train/STS.* both train and test-gold"):
        read_dataset("sts2012", archive)


def test_stsb(made_up):
    found = made_up("stsb")
    assert pairs(found.test[0]) == [
        ("1", '"Tea, hot.', "test", 2.5),
        ("2", "A café\x85.", "A bar.", 5.0),
    ]
    assert [part.b[0] for part in found.train + found.dev] == ["train", "dev"]


def test_lee(made_up):
    found = made_up("lee2005")
    assert pairs(found.test[0]) == [
        ("1-2", "Owls cost £5.", "Bats fly.", 0.3),
        ("1-3", "Owls cost £5.", "Moths rest.", 0.2),
        ("2-3", "Bats fly.", "Moths rest.", 0.6),
    ]
    assert found.background == ["Rain fell.", "Snow fell."]


def test_li_without_ratings_says_where_they_go(made_up, tmp_path):
    found = made_up("li2006")
    assert (found.test[0].ids, found.test[0].labels) == (["5", "13"], None)
    assert str(tmp_path / "made-up" / "ratings.txt") in found.labels_remedy


@pytest.mark.parametrize(
    "ratings",
    [
        "13\t0.75\n5\t0.1\n",
        "13\t0,75\n5\t0,1\n",
        "pair,rating\n5,0.1\n13,0.75\n64,1\n",
        "\ufeffPair no.;Mean rating\r\n5;0,1\r\n13;0,75\r\n",
        "5;0,1\n13;0,75\n",
        '5,"0,1"\n13,"0,75"\n',
        "5 0.1\n13  0.75\n",
    ],
)
def test_li_with_ratings(ratings, made_up, tmp_path):
    given = write(tmp_path, {"mine.csv": ratings}) / "mine.csv"
    zipped = write(tmp_path / "li.zip", CORPORA["li2006"] | {"ratings.txt": ratings})
    for found in [
        made_up("li2006", {"ratings.txt": ratings}),
        made_up("li2006", {"ratings.txt": "not read"}, labels=given),
        read("li2006", zipped),
    ]:
        assert pairs(found.test[0]) == [
            ("5", "A yew is a tree.", "A pike is a fish.", 0.1),
            ("13", "A punt is a boat.", "A skiff is a boat.", 0.75),
        ]
        assert not found.labels_remedy


def test_msrp(made_up):
    found = made_up("msrp")
    assert pairs(found.test[0]) == [("3-4", '"Go, he said.', "He said go.", "yes")]
    assert pairs(found.train[0]) == [("1-2", "Rain fell.", "Shares fell.", "no")]
    assert found.order == ("no", "yes")


def test_webis(made_up):
    (part,) = made_up("webis-cpc-11").test
    assert pairs(part) == [
        ("1", "The boat left.", "The ferry\nsailed.", "yes"),
        ("2", "", "The  ferry sailed.", "no"),
        ("10", "Rain fell.", "It rained.", "yes"),
    ]
    assert part.groups == ["The ferry sailed.", "The ferry sailed.", "It rained."]


def test_wikipedia_rewrite_prefers_the_official_labels(made_up):
    found = made_up("wikipedia-rewrite")
    assert pairs(found.test[0]) == [
        ("g0pA_taska.txt", "An owl’s a bird.", "Owls are birds.", "non"),
        ("g0pA_taskb.txt", "Bats fly.\n\nAt night.", "Bats fly by night.", "light"),
    ]
    assert (found.order, found.test[0].groups) == (("non", "heavy", "light", "cut"), None)
    rows = [["File", "Category"], ["g0pA_taska.txt", "heavy"], ["g0pA_taskb.txt", "cut"]]
    found = made_up("wikipedia-rewrite", {"corpus-final09.xls": workbook(rows)})
    assert found.test[0].labels.tolist() == ["heavy", "cut"]


def test_meter_with_labels(made_up):
    found = made_up("meter", METER_LABELS)
    source = "OWL FINED £5\n\nAn owl - a barn owl - was fined for hooting at night."
    assert pairs(found.test[0]) == [
        (f"{OWL}/owl1_sun.txt", "Owl pays £5.", source, "derived"),
        (f"{OWL}/owl2_times.txt", "A hoot.\n\nA fine.", source, "non-derived"),
        (f"{MOTH}/moth3_star.txt", "Moth sings.", "A moth sang.", "derived"),
    ]
    assert found.test[0].groups == [OWL, OWL, MOTH]
    assert (found.order, found.labels_remedy) == (("non-derived", "derived"), "")


def test_meter_without_labels_gives_a_remedy_that_works(root, tmp_path):
    write(root / "meter" / "meter_corpus.zip", CORPORA["meter"])
    found = read("meter")
    assert found.test[0].labels is None
    assert "nlp.shef.ac.uk/meter" in found.labels_remedy
    assert f"file_index in {root / 'meter'}" in found.labels_remedy
    index = {name.removeprefix("meter_corpus/"): text for name, text in METER_LABELS.items()}
    named = read("meter", labels=write(tmp_path / "labels", index) / "file_index")
    write(root / "meter", index)
    for found in (named, read("meter")):
        assert found.test[0].labels.tolist() == ["derived", "non-derived", "derived"]


@every_corpus
@pytest.mark.parametrize("form", ["folder", "corpus.zip", "corpus.tgz", "corpus.tar.gz"])
def test_any_container_and_depth_give_the_same(name, form, made_up, tmp_path):
    files = dict(CORPORA[name])
    for file in CORPORA[name]:
        files[f"__MACOSX/{file}"] = files[re.sub(r"([^/]+)$", r"._\1", file)] = b"\0\5\x16\x81"
        files[f".backup/{file}"] = "old"
    path = write(tmp_path / "mine" / form, files, top="down/loads [1]/")
    before = sorted(path.parent.rglob("*"))
    found = read(name, path)
    assert sorted(path.parent.rglob("*")) == before
    np.testing.assert_equal(content(found), content(made_up(name)))


def test_the_path_may_be_the_top_folder_itself(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, CORPORA["meter"]) / "meter_corpus")
    assert len(read("meter", Path()).test[0].a) == 3


@every_corpus
def test_crlf_and_a_bom_change_nothing(name, made_up, tmp_path):
    files = CORPORA[name] | (METER_LABELS if name == "meter" else {})
    marked = {
        n: codecs.BOM_UTF8 + (b if isinstance(b, bytes) else b.encode()).replace(b"\n", b"\r\n")
        for n, b in files.items()
    }
    found = read(name, write(tmp_path / "marked", marked))
    np.testing.assert_equal(content(found), content(made_up(name, files)))


@pytest.mark.parametrize("name", sorted(READERS.keys() - {"meter", "mohler", "evouna"}))
def test_an_absent_corpus_is_fetched_once(name, root, server, made_up):
    for _ in range(2):
        np.testing.assert_equal(content(read(name)), content(made_up(name)))
        assert len(server.asked) == len(catalogue.resource(name).files)


@every_corpus
@pytest.mark.parametrize("place", ["{}/unpacked", "{}/mine.zip", "{}.zip", "{}.tar.gz"])
def test_a_copy_in_any_form_is_used_with_no_download(name, place, root, server):
    write(root / place.format(name), CORPORA[name])
    assert read(name).name == name
    assert not server.asked


def test_a_folder_beside_its_archive_is_no_second_copy(root):
    write(root / "msrp" / "msrp.zip", CORPORA["msrp"])
    write(root / "msrp", CORPORA["msrp"])
    assert read("msrp").test[0].ids == ["3-4"]


def test_a_bad_copy_or_a_given_path_starts_no_download(root, server, tmp_path):
    write(root / "msrp", CORPORA["msrp"] | {"msr_paraphrase_test.txt": "<html>"})
    with pytest.raises(ValueError, match="line 1 has 1 of 5"):
        read_dataset("msrp")
    with pytest.raises(MissingResource, match=r"no sts-test\.csv in .*msrp\. For stsb, give"):
        read_dataset("stsb", root / "msrp")
    with pytest.raises(MissingResource, match=r"no file or folder .*typo"):
        read_dataset("stsb", tmp_path / "typo")
    assert not server.asked


def test_what_cannot_be_fetched_says_how_to_get_it(root, server):
    with pytest.raises(MissingResource, match=r"Register at .* save .*meter_corpus\.zip"):
        read_dataset("meter")
    (server.folder / "lee2005" / "lee.cor").unlink()
    with pytest.raises(MissingResource, match=r"no lee\.cor in .* Cannot download .* copy the"):
        read_dataset("lee2005")


@pytest.mark.parametrize(
    ("name", "file", "text", "message"),
    [
        ("sts2012", "train/STS.gs.MSRvid.txt", "1\n", "1 ratings for the 2 pairs"),
        ("sts2012", "train/STS.gs.MSRvid.txt", "1\nnan\n", "line 2 has 'nan' where a rating"),
        ("sts2012", "train/STS.input.MSRvid.txt", "a\tb\nc\n", "line 2 has 1 of 2"),
        ("stsb", "stsbenchmark/sts-dev.csv", "\n", r"sts-dev\.csv: it is empty"),
        ("stsb", "stsbenchmark/sts-dev.csv", b"\x81\xff", "not text"),
        ("stsb", "again/sts-dev.csv", "", "two copies"),
        ("lee2005", "similarities0-1.txt", "1 0\n0 1\n", "each of the 3 texts"),
        ("li2006", "5.txt", "One line.", "two lines, not 1"),
        ("li2006", "ratings.txt", "1\t0.1\n2\t0.7\n", "no rating for pair 5, 13"),
        ("li2006", "ratings.txt", "5\t0.1\n13\thigh\n", "line 2 is not two numbers"),
        ("li2006", "ratings.txt", "0.1\n0.7\n", "line 1 is not two numbers"),
        ("li2006", "ratings.txt", "5\t0.1\n5\t0.7\n", "rates pair 5 again"),
        ("msrp", "msr_paraphrase_test.txt", MSRP_HEADER, "only a header"),
        ("msrp", "msr_paraphrase_test.txt", "2\t1\t2\ta\tb\n", "line 1 is '2', not one of 0, 1"),
        ("webis-cpc-11", "Webis-CPC-11/2-original.txt", None, r"lacks 2-original\.txt"),
        ("webis-cpc-11", "Webis-CPC-11/2-metadata.txt", "", "no line starts with"),
        ("wikipedia-rewrite", "corpus-final09.xls", "<html>", "not an Excel"),
        ("wikipedia-rewrite", "file_information.csv", "a,b\n", "File and Category"),
        ("wikipedia-rewrite", "corpus-20090418/g0pA_taskb.txt", None, "taskb.txt is in only one"),
        ("meter", "file_index/courts/non_derived.txt", "", r"owl1_sun\.txt nowhere"),
    ],
)
def test_a_malformed_corpus_is_named_with_its_fault(name, file, text, message, made_up):
    with pytest.raises(ValueError, match=message):
        made_up(name, {file: text})


def test_meter_labels_that_disagree_are_refused(made_up):
    twice = {"meter_corpus/file_index/showbiz/non_derived.txt": f"{MOTH}/moth3_star.txt"}
    with pytest.raises(ValueError, match="both derived and not"):
        made_up("meter", METER_LABELS | twice)


@pytest.mark.parametrize("form", ["cut.zip", "cut.tgz"])
def test_a_truncated_archive_is_refused(form, tmp_path):
    path = write(tmp_path / form, CORPORA["stsb"])
    path.write_bytes(path.read_bytes()[:150])
    with pytest.raises(ValueError, match=f"{form} is damaged"):
        read_dataset("stsb", path)


def test_bad_arguments(made_up, tmp_path):
    with pytest.raises(ValueError, match="Did you mean 'sts2012'"):
        read_dataset("sts12")
    with pytest.raises(ValueError, match="msrp comes with its labels"):
        made_up("msrp", labels=tmp_path)
    with pytest.raises(ValueError, match="holds no labels"):
        made_up("meter", labels=tmp_path)
    with pytest.raises(ValueError, match="is a folder"):
        made_up("li2006", labels=tmp_path)
    with pytest.raises(MissingResource, match=r"no file or folder .*typo"):
        made_up("li2006", reader=read_dataset, labels=tmp_path / "typo")


@pytest.mark.parametrize(
    ("name", "sizes", "classes", "groups"),
    [
        ("sts2012", [750, 750, 734, 750, 750, 459, 750, 399], None, 0),
        ("stsb", [5749, 1500, 1379], None, 0),
        ("lee2005", [1225], None, 0),
        ("li2006", [30], None, 0),
        ("msrp", [4076, 1725], {"no": 1901, "yes": 3900}, 0),
        ("wikipedia-rewrite", [95], {"non": 38, "heavy": 19, "light": 19, "cut": 19}, 0),
        ("webis-cpc-11", [7859], {"no": 3792, "yes": 4067}, 3999),
        ("meter", [253], None, 113),
        ("mohler", [2273], None, 12),
        ("evouna", [10443, 3365], {"no": 3689, "yes": 10119}, 2088),
    ],
)
def test_the_real_corpora_have_their_published_counts(name, sizes, classes, groups, data):
    found = read(name, data(name))
    parts = found.train + found.dev + found.test
    assert [(len(p.a), len(p.b), len(set(p.ids))) for p in parts] == [(n, n, n) for n in sizes]
    assert len(set(parts[0].groups or [])) == groups
    assert len(found.background) == (300 if name == "lee2005" else 0)
    if classes:
        assert Counter(np.concatenate([part.labels for part in parts])) == classes


def test_evouna_keeps_a_question_on_one_side(made_up):
    (train,), (test,) = (found := made_up("evouna")).train, found.test
    assert not {*train.groups} & {*test.groups}
    assert (test.references[0], test.labels[:2].tolist()) == (["Tyto", "owl"], ["no", "yes"])
    bare = CORPORA["evouna"]["answers.jsonl"].replace('["Tyto", "owl"]', "[]")
    with pytest.raises(ValueError, match="not EVOUNA's file"):
        made_up("evouna", {"answers.jsonl": bare})


def test_no_mark_of_the_wire_is_left_in_the_real_meter(data):
    for source in read("meter", data("meter")).test[0].b:
        assert len(source) > 400
        assert not re.search(r"[<#_\x19]|-----|\(HHH\)|\w\n\w|\n(?i:ends?)$", source)
