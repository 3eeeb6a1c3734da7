"""The labelling page, its server and its file."""

import json
import subprocess
import sys
import threading
from contextlib import ExitStack
from http.client import HTTPConnection

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.news import made_up, news_of, write_news
from textsim.attribution import with_labels
from textsim.jobs.annotate.server import Server
from textsim.jobs.annotate.session import Session

MARKUP = "<img src=x onerror=alert(1)> is text."
SOURCE = f"🦉 The barn owl hunts the mice. The bat sleeps. The fox runs. The hen lays.\n{MARKUP}"
NEWS = news_of(
    {
        "<b>owls": (["s"], f"Tonight the barn owl eats mice. =Bats rest.\n{MARKUP}"),
        "b": (["s"], "Hi."),
    },
    {"s": SOURCE},
)
FIRST = {"label": 2, "text": "Tonight the barn owl eats mice."}


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:

        def started(blind=False, name="labels.csv", port=0):
            server = stack.enter_context(Server(Session(NEWS, tmp_path / name, blind), port))
            threading.Thread(target=server.serve_forever, args=[0.01]).start()
            stack.callback(server.shutdown)
            return server

        yield started


def ask(port, path, sent=None, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    headers = {"Content-Type": "application/json"} | {
        k.replace("_", "-"): v for k, v in headers.items()
    }
    connection.request("POST" if sent else "GET", path, sent and json.dumps(sent), headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def saved(path):
    return [None if np.isnan(value) else value for value in with_labels(NEWS, path).labels]


def test_clicks_and_keys(serve, page, tmp_path):
    page.goto(serve().address)
    expect(page.locator("mark.run")).to_have_text(["The", "barn", "owl"])
    assert page.locator("#sources div").text_content() == SOURCE
    common, rare = (
        page.locator("mark", has_text=word).first.evaluate(
            "m => getComputedStyle(m).backgroundColor"
        )
        for word in ("The", "mice")
    )
    assert sum(json.loads(f"[{rare[4:-1]}]")) < sum(json.loads(f"[{common[4:-1]}]"))
    page.keyboard.type("21")  # faster than the answers come
    page.keyboard.press("Backspace")
    page.keyboard.type("0931")  # 9 is no label, and the 1 is one too many
    expect(page.locator("#progress")).to_contain_text("saved: 3")
    assert saved(tmp_path / "labels.csv") == [2, 0, 3]
    assert page.locator("img, select b").count() == 0
    expect(page.locator("li").last).to_have_text(MARKUP)
    page.locator("li").nth(1).click()
    for key in ("Backspace", "ArrowUp", "1", "ArrowRight"):
        page.keyboard.press(key)
    page.locator("footer button").last.click()
    expect(page.locator("option").last).to_have_text("b (1 of 1)")
    assert saved(tmp_path / "labels.csv") == [1, None, 3, 3]
    page.goto(serve().address)
    expect(page.locator("[aria-current]")).to_have_text("=Bats rest.")


def test_a_label_that_is_not_saved_is_not_shown(serve, page):
    server = serve()
    page.goto(server.address)
    expect(page.locator("mark").first).to_be_visible()
    server.shutdown()
    server.server_close()
    page.keyboard.press("3")
    expect(page.locator("#problem")).to_contain_text("not saved")
    assert page.locator("li").first.get_attribute("data-label") == ""


def test_blind_sends_no_source_and_is_not_mixed(serve, page):
    server = serve(blind=True)
    page.goto(server.address)
    expect(page.locator("#progress")).to_contain_text("blind")
    expect(page.locator("#sources")).to_be_hidden()
    for path in ("/articles", "/articles/0", "/articles/0/0"):
        status, body = ask(server.server_port, path)
        assert status == 200
        assert "hunts" not in body
    ask(server.server_port, "/articles/0/0", FIRST)
    with pytest.raises(ValueError, match="made with --blind"):
        serve()


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.org"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "example.org", "Origin": "http://example.org"},
        {"Sec_Fetch_Site": "same-site"},
    ],
)
def test_other_origins_are_refused(headers, serve):
    server = serve()
    assert server.server_address[0] == "127.0.0.1"
    assert ask(server.server_port, "/articles/0", **headers)[0] == 403
    assert ask(server.server_port, "/articles/0/0", FIRST, **headers)[0] == 403
    assert server.session.overview()["articles"][0]["labelled"] == 0


def test_bad_requests(serve):
    port = serve().server_port
    assert ask(port, "/articles/0/0", FIRST, Content_Type="text/plain")[0] == 403
    for change in ({"label": 4}, {"label": True}, {"label": "1"}, {"text": "Another."}):
        assert ask(port, "/articles/0/0", FIRST | change)[0] == 400
    for stale in ({"article": "b"}, {"was": 1}):
        assert ask(port, "/articles/0/0", FIRST | stale)[0] == 400
    paths = "/articles/2", "/articles/-1", "/articles/x", "/articles/0/1", "/server.py"
    assert [ask(port, path)[0] for path in paths] == [400, 400, 400, 400, 404]


def test_other_rows_columns_and_writers_are_kept(serve, tmp_path):
    path = tmp_path / "labels.csv"
    path.write_text("Article;Note;Text;Label\nelsewhere;keep me;Far.;1\nb;unsure;Hi.;0\n")
    one, other = serve(), serve()
    ask(one.server_port, "/articles/0/0", FIRST)
    ask(other.server_port, "/articles/1/0", {"label": 3, "was": 0, "text": "Hi."})
    assert saved(path) == [2, None, None, 3]
    assert path.read_text().splitlines()[1:3] == [
        "elsewhere,keep me,Far.,1,,,",
        "b,unsure,Hi.,3,0,3,False",
    ]


def test_a_file_of_another_kind_is_left_alone(fails, tmp_path):
    paths = write_news(tmp_path, NEWS)
    (tmp_path / "notes.csv").write_text("a,b\n1,2\n")
    assert "not a label file" in fails("annotate", *paths, "-o", tmp_path / "notes.csv")
    assert "is an input" in fails("annotate", *paths, "-o", paths[0])
    assert (tmp_path / "notes.csv").read_text() == "a,b\n1,2\n"


def test_labels_survive_a_kill_and_feed_the_heuristics(run, tmp_path, monkeypatch):
    news, labels = made_up(3), tmp_path / "labels.jsonl"
    command = [
        sys.executable,
        "-m",
        "textsim",
        "annotate",
        *write_news(tmp_path, news),
        "-o",
        labels,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = int(process.stdout.readline().split(":")[2].strip("/\n"))
            for number, article in enumerate(news.articles):
                for (start, _), text in zip(article.spans, article.sentences, strict=True):
                    sent = {"label": 3 * ("said" in text), "text": text}
                    assert ask(port, f"/articles/{number}/{start}", sent)[0] == 200
        finally:
            process.kill()
    assert with_labels(news, labels).labels.tolist().count(3) == 18
    monkeypatch.setenv("TEXTSIM_CACHE", str(tmp_path / "cache"))
    systems = "--system", "levenshtein", "--system", "tfidf-1-2", "--json"
    shown = run("experiment", "napr-heuristics", "--data", tmp_path, "--labels", labels, *systems)
    rows = json.loads(shown.out)["rows"]
    assert rows[0]["value"] >= rows[1]["value"] > 0.85
    assert all(row["seconds"] > 0 and row["dataset"] == "labels" for row in rows)


def test_backspace_on_a_clicked_sentence_leaves_the_label_before_it(serve, page, tmp_path):
    page.goto(serve().address)
    expect(page.locator("mark").first).to_be_visible()
    page.keyboard.press("2")
    page.locator("li").nth(1).click()
    page.keyboard.press("Backspace")
    page.keyboard.press("1")
    expect(page.locator("li").nth(1)).to_have_attribute("data-label", "1")
    assert saved(tmp_path / "labels.csv") == [2, 1, None]


def test_a_double_click_labels_one_sentence(serve, page, tmp_path):
    page.goto(serve().address)
    expect(page.locator("mark").first).to_be_visible()
    page.locator("footer button").last.dblclick()
    page.keyboard.press("1")
    expect(page.locator("li[data-label='1']")).to_have_count(1)
    assert saved(tmp_path / "labels.csv") == [3, 1, None]


@pytest.mark.parametrize("name", ["labels.csv", "other.csv"])
def test_a_tab_that_outlives_its_server_shows_the_file_that_it_writes(serve, page, tmp_path, name):
    server = serve()
    page.goto(server.address)
    expect(page.locator("mark").first).to_be_visible()
    page.keyboard.press("2")
    expect(page.locator("#progress")).to_contain_text("saved: 1")
    page.evaluate("queue")  # or it may still be asking for the next sentence's sources
    server.shutdown()
    server.server_close()
    (tmp_path / name).write_text("article,text,label\nb,Hi.,0\n")
    serve(name=name, port=server.server_port)
    page.keyboard.press("3")
    expect(page.locator("li").first).to_have_attribute("data-label", "")
    expect(page.locator("#file")).to_have_text(name)
    if name == "labels.csv":
        expect(page.locator("#progress")).to_contain_text("saved: 2")
        assert saved(tmp_path / name) == [None, 3, None, 0]
    else:
        expect(page.locator("#problem")).to_contain_text("not saved")
        expect(page.locator("#progress")).to_contain_text("saved: 1")
        assert saved(tmp_path / name) == [0]


@pytest.fixture
def after(serve, page, tmp_path):
    """Presses keys, or clicks sentences by number, on a page whose first two have labels."""
    path = tmp_path / "labels.csv"
    path.write_text(f"article,text,label\n<b>owls,{FIRST['text']},1.25\n<b>owls,Bats rest,2\n")
    page.goto(serve().address)
    page.wait_for_selector("mark")

    def labels(*actions):
        for action in actions:
            if isinstance(action, int):
                page.locator("li").nth(action).click()
            else:
                page.keyboard.press(action)
        page.evaluate("queue")
        return saved(path)

    return labels


def test_undo_restores_what_was_replaced(after, page):
    assert after(0, "3") == [3, 2, None]
    assert after("Backspace") == [1.25, 2, None]
    expect(page.locator("[aria-current]")).to_have_text(FIRST["text"])
    assert after("Backspace") == [1.25, 2, None]  # one too many
    assert after("0", "0", "0", "Backspace", "Backspace") == [0, 2, None]
    assert after("Delete") == [0, None, None]
    assert after("Backspace") == [0, 2, None]
    assert after("ArrowRight", "3", "ArrowLeft", "Backspace") == [0, 2, None, 3]
    assert after("Control+z") == [0, 2, None]
    expect(page.locator("[aria-current]")).to_have_text("Hi.")
    assert after("Control+z", "Control+z") == [1.25, 2, None]


def test_a_finished_article_is_safe_from_a_key_too_many(after):
    assert after("3", "ArrowRight", "ArrowLeft", "0", "Backspace", "Delete") == [1.25, 2, 3]
    assert after("ArrowDown", "0") == [0, 2, 3]


def test_only_the_keyboard_leaves_the_focus_on_a_button(after, page):
    after(0)
    page.locator("footer button").last.click()
    assert after("Space", "Enter") == [3, 2, None]
    page.locator("footer button").first.focus()
    assert after("Tab", "Space") == [3, 1, None]
    page.keyboard.press("Backspace")
    for _ in range(3):
        page.keyboard.down("Enter")  # held
    assert after() == [3, 1, None]


def test_keys_in_the_list_of_articles_label_nothing(after, page):
    page.locator("select").focus()
    assert after("1", "Backspace", "ArrowDown") == [1.25, 2, None]
    expect(page.locator("[aria-current]")).to_have_text("Hi.")
    page.locator("select").click()
    page.locator("select").select_option(index=0)
    page.keyboard.press("Escape")
    assert after("3") == [1.25, 2, 3]


@pytest.mark.parametrize("keys", [["1", "1"], ["Backspace", "Backspace"], ["Control+z", "Delete"]])
def test_a_stale_tab_changes_no_label_that_it_does_not_show(after, serve, page, keys):
    after(0, "0")
    port = serve().server_port
    ask(port, "/articles/0/0", FIRST | {"label": 3, "was": 0})
    ask(port, "/articles/0/32", {"label": 3, "was": 2, "text": "=Bats rest."})
    for key in keys:
        assert after(key) == [3, 3, None]
    expect(page.locator("#problem")).to_contain_text("changed elsewhere")
    expect(page.locator("li[data-label='3']")).to_have_count(2)
    assert after("ArrowDown", "1") == [3, 1, None]


def test_a_tab_catches_up_when_it_gets_the_focus(after, serve, page):
    ask(serve().server_port, "/articles/0/0", FIRST | {"label": 3, "was": 1.25})
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("li").first).to_have_attribute("data-label", "3")


def test_a_restart_does_not_let_a_tab_overwrite_labels(serve, page, tmp_path):
    server = serve()
    page.goto(server.address)
    page.wait_for_selector("mark")
    server.shutdown()
    server.server_close()
    ask(serve(port=server.server_port).server_port, "/articles/0/0", FIRST)
    page.keyboard.press("3")
    expect(page.locator("li").first).to_have_attribute("data-label", "2")
    assert saved(tmp_path / "labels.csv") == [2, None, None]
