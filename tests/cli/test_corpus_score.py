import json

import jiwer
import pytest
import sacrebleu

from tests.support.paths import EXAMPLES

OLD, NEW, FIRST, SECOND = (
    EXAMPLES / "translations" / f"{name}.txt"
    for name in ("old", "new", "reference-1", "reference-2")
)


def lines(path):
    return path.read_text(encoding="utf-8").splitlines()


def bleu(path, *references):
    return pytest.approx(
        sacrebleu.corpus_bleu(lines(path), list(map(lines, references))).score / 100
    )


@pytest.fixture
def rows(run):
    return lambda *given: json.loads(run("corpus-score", *given, "--json").out)["rows"]


def test_systems_are_ranked(run, rows, tmp_path):
    given = OLD, NEW, "-r", FIRST, "-r", SECOND, "-m", "ter", "-m", "bleu"
    new_ter, new_bleu, _, old_bleu = rows(*given)
    assert list(new_ter) == ["system", "measure", "score", "raw", "low", "high", "p", "signature"]
    assert (new_bleu["system"], new_bleu["score"]) == ("new.txt", bleu(NEW, FIRST, SECOND))
    assert (old_bleu["p"], old_bleu["score"]) == (None, bleu(OLD, FIRST, SECOND))
    assert new_ter["p"] < 0.05
    assert new_ter["low"] < new_ter["score"] == 1 - new_ter["raw"] < new_ter["high"]
    printed = run("corpus-score", *given, "--html", tmp_path / "page.html").out
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    for figure in (new_ter["raw"], new_bleu["score"]):
        assert f"{100 * figure:.2f} [" in printed
        assert f"{100 * figure:.2f} [" in page
    assert page.count("<img") == 2


@pytest.mark.parametrize(
    ("encoding", "end", "last"), [("utf-8-sig", "\r\n", ""), ("utf-16", "\r\n", "\r\n")]
)
def test_a_file_as_windows_saves_it(rows, tmp_path, encoding, end, last):
    (tmp_path / "saved.txt").write_bytes((end.join(lines(NEW)) + last).encode(encoding))
    assert rows(tmp_path / "saved.txt", "-r", FIRST)[0]["score"] == bleu(NEW, FIRST)


def test_a_blank_line_is_a_segment_and_a_line_separator_is_none(rows, tmp_path):
    given = ["", "Because of\u2028the storm.", *lines(NEW)[2:-1], ""]
    (tmp_path / "gaps.txt").write_text("\n".join([*given, ""]), encoding="utf-8")
    expected = sacrebleu.corpus_bleu(given, [lines(FIRST)]).score / 100
    assert rows(tmp_path / "gaps.txt", "-r", FIRST)[0]["score"] == pytest.approx(expected)


def test_tables(rows, tmp_path):
    old, new, first, second = map(lines, (OLD, NEW, FIRST, SECOND))
    jsonl, tsv = tmp_path / "out.jsonl", tmp_path / "out.tsv"
    records = (
        {"id": "x", "source": "Die Fähre geht um neun.", "prediction": text, "references": lists}
        for text, *lists in zip(new, first, second, strict=True)
    )
    jsonl.write_text("\n".join(map(json.dumps, records)))
    table = [("old", "new", "ref 1", "ref 2"), *zip(old, new, first, second, strict=True)]
    tsv.write_text("\n".join(map("\t".join, table)))
    assert rows(jsonl)[0]["score"] == rows(NEW, "-r", jsonl)[0]["score"] == bleu(NEW, FIRST, SECOND)
    assert rows(jsonl, "-r", SECOND)[0]["score"] == bleu(NEW, SECOND)
    found = {row["system"]: row["score"] for row in rows(tsv, "--a", "old", "--a", "new", "-mbleu")}
    assert found == {"old": bleu(OLD, FIRST, SECOND), "new": bleu(NEW, FIRST, SECOND)}
    assert rows(tsv, "--a", "new", "--b", "ref 2")[0]["score"] == bleu(NEW, SECOND)


def test_mistakes(fails, tmp_path):
    (short := tmp_path / "short.txt").write_text("One line.\n")
    assert "has 6 segments, but" in fails("corpus-score", NEW, short, "-r", FIRST)
    assert "short.txt has 1." in fails("score", NEW, short)
    assert "Name their file with -r" in fails("corpus-score", NEW, FIRST)
    assert "is an input" in fails("corpus-score", short, "-r", short, "--html", short)
    assert "two plain files" in fails("score", EXAMPLES / "pairs.csv", short)


def test_score_takes_two_files_and_compare_points_here(run):
    written = run("score", NEW, FIRST, "-m", "exact").out.splitlines()
    assert written[0] == "a,b,exact"
    assert written[1] == f"{lines(NEW)[0]},{lines(FIRST)[0]},0.0"
    assert len(written) == 7
    assert "corpus-score" in run("compare", NEW, FIRST, "-m", "bleu").err
    essays = EXAMPLES / "rewritten.txt", EXAMPLES / "source.txt"
    assert "corpus-score" not in run("compare", *essays, "-m", "bleu").err


@pytest.mark.parametrize(
    ("header", "rate"),
    [
        ("truth,whisper", 3),
        ("hypothesis,expected", 0.75),
        ("source,prediction", None),
        ("left,right", None),
    ],
)
def test_the_order_of_columns_never_decides_the_direction(rows, fails, tmp_path, header, rate):
    (path := tmp_path / "t.csv").write_text(f"{header}\n" + "Owls.,Owls. They hunt mice.\n" * 3)
    if rate is None:
        assert "Name each one with --b" in fails("corpus-score", path, "--header")
    else:
        assert rows(path, "-mwer", "--header")[0]["raw"] == rate


def test_slips_are_pointed_out(run, fails, tmp_path):
    assert "put -r before it" in run("corpus-score", NEW, "-r", FIRST, SECOND).err
    (path := tmp_path / "lists.csv").write_text("prediction,references\nowl,\"['owl', 'bat']\"\n")
    assert "100.00" in run("corpus-score", path, "-m", "exact").out
    (path := tmp_path / "json.out").write_text('{"prediction": "owl"}\n' * 6)
    assert "looks like JSON" in fails("corpus-score", path, "-r", FIRST)
    (path := tmp_path / "gaps.txt").write_text("\n" * 5 + "owl\n")
    assert "In 5 segments" in run("corpus-score", NEW, "-r", FIRST, "-r", path).err


def test_the_usual_short_names(rows):
    chrf, cer = rows(NEW, "-r", FIRST, "-m", "chrf++", "-m", "cer")
    expected = sacrebleu.corpus_chrf(lines(NEW), [lines(FIRST)], word_order=2).score / 100
    assert (chrf["score"], cer["raw"]) == pytest.approx(
        (expected, jiwer.cer(lines(FIRST), lines(NEW)))
    )
