import csv
import gzip
import io
import json
import os
import pty
import subprocess
import sys

import openpyxl
import pytest
from scipy import stats

import textsim
from tests.support.paths import EXAMPLES
from textsim.cli import main
from textsim.jobs.arguments import COMPARED_SPECS, DEFAULT_SPECS

pytestmark = pytest.mark.usefixtures("few_trees")

TEXTS = EXAMPLES / "rewritten.txt", EXAMPLES / "source.txt"
PAIRS = EXAMPLES / "pairs.csv"
NEWS = EXAMPLES / "news/articles.jsonl", EXAMPLES / "news/sources.jsonl"
# Small inputs run as plain Python. On these, monge-elkan needs its kernel, and scores 0.
LONG_ENOUGH_TO_COMPILE = "owl " * 500, "psst-" * 400


def in_new_process(*arguments, given=b"", **environment):
    command = [sys.executable, "-m", "textsim", *arguments]
    return subprocess.run(command, input=given, capture_output=True, env=os.environ | environment)


def table_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_compare_shows_every_dimension_with_bars(run):
    shown = run("compare", *TEXTS)
    assert all(word in shown.out for word in ("content", "structure", "style", *DEFAULT_SPECS))
    assert "these two texts" in shown.err
    half = run("compare", "--text", "red fox", "red hen", "-m", "rouge-1").out
    assert half.splitlines()[-1].split() == ["content", "rouge-1", "0.500", "━" * 10]


def test_compare_gives_the_librarys_values(run):
    a, b = (path.read_text(encoding="utf-8").strip() for path in TEXTS)
    shown = json.loads(run("compare", *TEXTS, "--json").out)
    assert shown["similarity"] == textsim.similarity(a, b)
    assert f"Similarity: {shown['similarity']:.3f}" in run("compare", *TEXTS).out
    found = shown["measures"]
    assert {row["measure"]: row["score"] for row in found} == {
        spec: textsim.measure(spec).similarity(a, b) for spec in COMPARED_SPECS
    }


def test_a_spec_is_shown_as_typed(run):
    spec = "function-words(words=[bold,red])"  # rich would take the list for markup
    assert spec in run("compare", *TEXTS, "-m", spec).out


def test_score_keeps_the_columns_and_says_its_corpus(run):
    given = table_of(PAIRS.read_text(encoding="utf-8"))
    a, b = ([row[side] for row in given] for side in "ab")
    spec = "tfidf(n = (1,2))"
    expected = textsim.score(textsim.measure(spec).with_corpus(a + b), a, b).tolist()
    shown = run("score", PAIRS, "-m", spec)
    assert table_of(shown.out) == [
        row | {spec: str(value)} for row, value in zip(given, expected, strict=True)
    ]
    assert "the first 32 texts of the input" in shown.err


def test_a_corpus_file_gives_the_weights(run, tmp_path):
    texts = ["the owl", "the bat", "the fox"]
    (tmp_path / "corpus.txt").write_text("\n".join(texts))
    options = "-m", "tfidf", "--corpus", tmp_path / "corpus.txt", "--json"
    shown = run("compare", "--text", *texts[:2], *options)
    expected = textsim.measure("tfidf").with_corpus(texts).similarity(*texts[:2])
    assert json.loads(shown.out)["measures"][0]["score"] == expected
    assert "corpus" not in shown.err


def test_score_writes_a_file_and_skips_what_is_missing(run, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"a": "x", "b": "x", "exact": [7]}\n{"a": "x"}\n')
    options = "-m", "exact", "--skip-missing", "-o", tmp_path / "out.jsonl"
    assert not run("score", tmp_path / "in.jsonl", *options).out
    assert list(map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())) == [
        {"a": "x", "b": "x", "exact": [7], "exact_": 1.0},
        {"a": "x", "exact_": None},
    ]


def test_evaluate_leaves_out_unlabelled_rows_and_says_so(run, tmp_path):
    path = tmp_path / "in.csv"
    path.write_text("a,b,same\nowl,owl,yes\nowl,bat,no\nowl,hen,\nbat,bat,yes\nbat,hen,no\n")
    shown = run("evaluate", path, "--label", "same", "-m", "exact", "-m", "word-count")
    assert "1.000 [ 1.00,  1.00]" in shown.out
    assert "constant scores" in shown.out
    assert "4 pairs" in shown.out
    assert "On line 4" in shown.err


def test_measures_lists_plugins_and_outlives_a_broken_one(run, plugins):
    shown = run("measures")
    assert set(textsim.available()) - set(shown.out.split()) == {"broken"}
    assert "Whether the [same] vowels occur." in shown.out
    assert "'broken'" in shown.err
    assert "rouge-l" not in run("measures", "--dimension", "style").out
    assert "Source: Wise (1996)." in run("measures", "greedy-string-tiling").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["compare", "red fox", "red hen"], "pass --text"),
        (["compare", "owl " * 2000, "bat"], "pass --text"),
        (["compare", EXAMPLES, EXAMPLES], "examples: Is a directory"),
        (["compare", *TEXTS, "-m", "rouge-ll"], "Did you mean 'rouge-l'"),
        (["compare", *TEXTS, "-m", "tfidf(n=two)"], "n must be a whole number"),
        (["compare", *TEXTS, "--model", "builtin"], "Did you mean 'built-in'"),
        (["compare", *TEXTS, "--model", "~no-such-user/m"], "No such file"),
        (["score", EXAMPLES / "pair.csv"], "Did you mean 'pairs.csv'"),
        (["search", TEXTS[0], "-m", "bleu", "-m", "chrf"], "ranks by one score"),
        (["label", NEWS[0], NEWS[0], "-o", "out.csv"], "cannot be both"),
        (["label", *NEWS[::-1], "-o", "out.csv"], "articles first, and then the sources"),
        (["score", "absent.csv"], "absent.csv: No such file"),
        (["score", PAIRS, "-o", "out.ods"], "End the name in .csv"),
        (["score", PAIRS, "-o", "absent/out.csv"], "There is no folder"),
        (["evaluate", PAIRS, "--label", "similarty"], "Did you mean 'similarity'"),
        (["evaluate", PAIRS, "--label", "a"], "On line 2 .* a label must be yes, no, or a number"),
        (["measures", "--dimension", "stile"], "Did you mean 'style'"),
    ],
)
def test_a_mistake_gets_a_message_and_no_traceback(arguments, message):
    with pytest.raises(SystemExit, match=f"^Error: .*{message}"):
        main(list(map(str, arguments)))


def test_a_loop_of_links_or_a_closed_pipe_is_no_fault(fails, tmp_path, monkeypatch):
    (loop := tmp_path / "loop").symlink_to("loop")
    assert "symbolic links" in fails("search", loop, TEXTS[0])
    assert "no folder" in fails("scan", loop, "--sources", EXAMPLES, "--json")
    assert "no folder" in fails("score", PAIRS, "-o", loop / "out.csv")
    monkeypatch.setattr(sys, "stdin", None)
    assert "is closed" in fails("score", "-")


def test_what_a_spec_or_ignore_names_is_an_input(run, fails, tmp_path):
    (texts := tmp_path / "texts.csv").write_text("text\nOwls hunt.\n")
    assert "is an input" in fails("score", PAIRS, "-m", f'esa(collection="{texts}")', "-o", texts)
    scan = "scan", EXAMPLES / "essays", "-o", tmp_path / "page.html"
    run(*scan)
    assert "is an input" in fails(*scan, "--ignore", tmp_path / "page.html")


def test_a_document_is_one_query(run):
    shown = run("search", EXAMPLES / "essays/late/essay-3.html", EXAMPLES / "essays", "-k", 1)
    (row,) = table_of(shown.out)
    assert (row["query"], row["match"]) == ("essay-3.html", "late/essay-3.html")
    assert row["query_text"] == row["match_text"]


def test_what_is_passed_over_is_said(run, tmp_path):
    essays = EXAMPLES / "essays"
    assert "are skipped: 2 in" in run("compare", *TEXTS, "-m", "tfidf", "--corpus", essays).err
    assert "leave --text out" in run("compare", "--text", *TEXTS, "-m", "exact").err
    assert "adds no document" in run("scan", essays, "--sources", tmp_path, "--json").err


def test_label_replaces_its_own_workbook(run, tmp_path):
    for _ in range(2):
        run("label", *NEWS, "-o", tmp_path / "labels.xlsx")


def test_annotate_loses_no_sheet(fails, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["article", "text", "label"])
    book.create_sheet("Notes").append(["Ask about the ferry."])
    book.save(path := tmp_path / "labels.xlsx")
    assert "several sheets" in fails("annotate", *NEWS, "-o", path)
    assert openpyxl.load_workbook(path).sheetnames == ["Sheet", "Notes"]


def test_a_misspelt_column_of_news_or_labels_is_named(fails, tmp_path):
    table, output = tmp_path / "table.csv", tmp_path / "out.csv"
    for header, near in [("id,source_ids,txt", "txt"), ("id,sorce_ids,text", "sorce_ids")]:
        table.write_text(f"{header}\na,ferry,Hi.\n")
        assert f"Did you mean {near!r}" in fails("label", table, NEWS[1], "-o", output)
    table.write_text("article,text,lable\na,Hi.,1\n")
    assert "Did you mean 'lable'? Rename it to 'label'" in fails("agreement", table, table)


def test_pipes_carry_utf8_whatever_the_locale():
    given = "a;b\n今;今\n".encode()
    done = in_new_process("score", "-", "-m", "levenshtein", given=given, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stdout.decode()) == (0, "a,b,levenshtein\n今,今,1.0\n")


def test_only_the_first_run_compiles_and_it_says_so(tmp_path):
    arguments = "compare", "--text", *LONG_ENOUGH_TO_COMPILE, "-m", "monge-elkan"
    cache = {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONIOENCODING": "ascii"}
    first, second = (in_new_process(*arguments, **cache) for _ in range(2))
    assert b"Compiling" in first.stderr
    assert (second.returncode, second.stdout, second.stderr) == (0, first.stdout, b"")


def test_every_dimension_on_msrpar(run, data, tmp_path):
    given = data("sts2012/test-gold/STS.input.MSRpar.txt")
    lines = given.read_text(encoding="utf-8").splitlines()
    scored = table_of(run("score", given).out)
    assert [f"{row['1']}\t{row['2']}".count('"') for row in scored] == [s.count('"') for s in lines]
    assert len(scored) == 750

    labels = data("sts2012/test-gold/STS.gs.MSRpar.txt").read_text().split()
    pasted = "".join(f"{label}\t{line}\n" for label, line in zip(labels, lines, strict=True))
    (tmp_path / "labelled.tsv").write_text(pasted, encoding="utf-8")
    found = json.loads(run("evaluate", tmp_path / "labelled.tsv", "--label", "1", "--json").out)
    assert found["pairs"] == 750
    assert len(found["measures"]) >= 12
    assert {row["dimension"] for row in found["measures"]} == {"content", "structure", "style"}
    for row in found["measures"]:
        both = [float(pair[row["measure"]]) for pair in scored], list(map(float, labels))
        assert row["pearson"]["value"] == pytest.approx(stats.pearsonr(*both).statistic)
        assert row["spearman"]["value"] == pytest.approx(stats.spearmanr(*both).statistic)


@pytest.mark.usefixtures("own_registry")
def test_a_fault_in_a_plugin_has_a_code_of_its_own_and_a_traceback_on_request(capsys, monkeypatch):
    textsim.register("faulty")(lambda a, b: 1 / 0)
    command = ["compare", "--text", "a", "b", "-m", "faulty"]
    with pytest.raises(SystemExit, match="70"):
        main(command)
    assert "Error: ZeroDivisionError" in capsys.readouterr().err
    monkeypatch.setenv("TEXTSIM_TRACEBACK", "1")
    with pytest.raises(ZeroDivisionError):
        main(command)


def test_scoring_an_output_again_gives_the_same_scores(run, tmp_path):
    (tmp_path / "0.csv").write_text("a,b\n- buy milk,buy milk\n=1+1,@owl\nsum,42\n")
    for step in (0, 1):
        run("score", tmp_path / f"{step}.csv", "-m", "lcs", "-o", tmp_path / f"{step + 1}.csv")
    rows = table_of((tmp_path / "2.csv").read_text())
    assert [row["a"] for row in rows] == ["'- buy milk", "'=1+1", "sum"]
    assert [row["lcs"] for row in rows] == [row["lcs_"] for row in rows]
    assert float(rows[0]["lcs"]) == pytest.approx(2 * 8 / 18)


@pytest.mark.parametrize("flags", [["--no-header"], []])
def test_pasted_files_keep_every_line(run, tmp_path, flags):
    lines = ["\t", "Owls hunt.\tOwls fly.", "\t", " \t", "Bats fly.\tBats rest.", "sum\t42", "\t"]
    for count in (6, 7):
        (tmp_path / "pairs").write_text("".join(f"{line}\n" for line in lines[:count]))
        rows = table_of(run("score", tmp_path / "pairs", "-m", "rouge-1", *flags).out)
        assert [f"{row['1']}\t{row['2']}" for row in rows] == lines[: count if flags else 6]


def test_under_a_header_blank_rows_and_totals_are_left_out_with_a_notice(run, tmp_path):
    (tmp_path / "t.csv").write_text("a,b,y\nowl,owl,1\n,,\nbat,hen,0\nTotal,,1\n")
    shown = run("score", tmp_path / "t.csv", "-m", "rouge-1")
    assert [row["a"] for row in table_of(shown.out)] == ["owl", "bat"]
    assert "such as line 3" in shown.err
    assert "Line 5" in shown.err


def test_a_repeated_flag_is_told_and_the_label_column_is_named(run):
    arguments = "evaluate", PAIRS, "--label", "x", "--label=4", "-m", "jaro", "-m", "lcs"
    shown = run(*arguments)
    assert shown.err.count("takes one value") == 1
    assert "--label takes one value, so only the last, '4'" in shown.err
    assert "column 'similarity'" in shown.out
    assert json.loads(run(*arguments, "--json").out)["label"] == "similarity"


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "xlsx", "parquet"])
def test_a_gzipped_table_gives_the_result_of_a_plain_one(run, fails, tmp_path, suffix):
    plain, packed = tmp_path / f"t.{suffix}", tmp_path / f"t.{suffix}.gz"
    run("score", PAIRS, "-m", "jaro", "-o", plain)
    packed.write_bytes(gzip.compress(plain.read_bytes()))
    for command in (["score", "-m", "lcs"], ["search", "--a", "1"]):
        assert run(*command, packed).out == run(*command, plain).out
    packed.write_bytes(packed.read_bytes()[:-20])
    assert "cut short" in fails("score", packed)


@pytest.mark.parametrize("error", [ValueError, EOFError])
def test_no_other_error_passes_for_the_users_mistake(monkeypatch, error):
    def faulty(*arguments):
        raise error("a fault")

    monkeypatch.setattr("textsim.cli.commands.show_result", faulty)
    with pytest.raises(SystemExit, match="70"):
        main(["measures"])
    monkeypatch.setenv("TEXTSIM_TRACEBACK", "1")
    with pytest.raises(Exception, match="a fault"):
        main(["measures"])


def test_a_damaged_kernel_cache_costs_one_compilation(tmp_path):
    def scored():
        program = "from textsim import cli; from textsim.kernels import jit"
        program += "; jit.Kernel.always_compiled = True"
        command = sys.executable, "-c", f"{program}; cli.main()", "score", "-", "-m", "monge-elkan"
        variables = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        done = subprocess.run(command, input=b"a,b\nxx,yy\n", capture_output=True, env=variables)
        assert done.stdout.endswith(b",0.0\n")
        return done.stderr

    scored()
    for pattern in ("*.nbc", "*.nbi"):
        for file in tmp_path.rglob(pattern):
            file.write_bytes(file.read_bytes()[:40])
        assert b"Compiling" in scored()
    assert b"Compiling" not in scored()


def test_escape_sequences_reach_no_terminal(run, fails, tmp_path, monkeypatch):
    rows = "".join(f"owl {n},{'owl' if n % 2 else 'bat'},\x1b[2J{n % 2}\n" for n in range(20))
    table, model = tmp_path / "t.csv", tmp_path / "m"
    table.write_text(f"a,b,y\n{rows}")
    shown = [
        *run("fit", table, "--label", "y", "-m", "rouge-1", "-o", model),
        *run("compare", "--text", "owl", "owls", "--model", model),
        fails("fit", table, "--label", "y", "--order", "p,q", "-o", model),
    ]
    assert "\x1b" in run("score", table, "-m", "jaro").out  # a pipe gets the text as it is
    screen, terminal = pty.openpty()
    with open(terminal, "w") as stream, open(screen, "rb", 0) as output:
        monkeypatch.setattr(sys, "stdout", stream)
        run("score", table, "-m", "jaro")
        shown.append(output.read(4096).decode())
    assert "\x1b" not in "".join(shown)
    assert all("\\x1b[2J" in text for text in (shown[1], shown[2], *shown[4:]))


@pytest.mark.parametrize(
    ("first", "last", "flags", "pairs", "notice"),
    [
        ("id,a,b,y", "Total,2,2,1", [], 2, "a row of totals, and is left out"),
        ("", "Total,,,1", ["--no-header"], 3, "If it is a total"),
        ("0,Hens lay.,Cows moo.,#DIV/0!", "", [], 2, "read as its header"),
    ],
)
def test_a_doubtful_row_gets_a_notice(run, tmp_path, first, last, flags, pairs, notice):
    rows = "1,Owls hunt.,Owls fly.,1\n2,Bats fly.,Ships sail.,0"
    (tmp_path / "t.csv").write_text(f"{first}\n{rows}\n{last}")
    shown = run("evaluate", tmp_path / "t.csv", "--label", 4, "-m", "jaro", "--json", *flags)
    assert json.loads(shown.out)["pairs"] == pairs
    assert notice in shown.err
