"""Downloads, from a server on this machine. No test reaches a real address."""

import hashlib
import io
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zipfile import ZipFile

import pytest

from tests.support.paths import supplied
from textsim.basics.errors import MissingResource
from textsim.cli import main
from textsim.resources import catalogue, downloads, folders
from textsim.resources.downloads import fetch

REAL = dict(catalogue.resources())
OWLS, BATS = b"owl\n" * 100_000, b"bat\n" * 100_000


class Handler(BaseHTTPRequestHandler):
    """Sends half of a file, calls the server's `midway`, and sends the rest if that agrees."""

    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.files.get(self.path)
        if body is None:
            self.send_error(404)
            return
        self.send_response(200)
        if self.server.tells_length:
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2])
        if self.server.midway(self.path):
            self.wfile.write(body[len(body) // 2 :])

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    """An empty data folder, no corpora of NLTK's or gensim's, and no real address listed."""
    for variable in ("TEXTSIM_DATA", "NLTK_DATA", "GENSIM_DATA_DIR", "HOME", "APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path / variable))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(folders, "_SYSTEM_FOLDERS", ())
    listed = catalogue.resources()
    for name, found in REAL.items():
        files = [file._replace(address="") for file in found.files]
        monkeypatch.setitem(listed, name, found._replace(files=files))
    return tmp_path / "TEXTSIM_DATA"


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.tells_length = {}, [], True
        server.midway = lambda path: True

        def offer(name, *bodies):
            """Serves these as the files of a listed resource."""
            files = []
            for file, body in zip(REAL[name].files, bodies, strict=True):
                server.files[f"/{file.path}"] = body
                algorithm = file.checksum.split(":")[0]
                files.append(
                    file._replace(
                        address=f"http://127.0.0.1:{server.server_port}/{file.path}",
                        checksum=f"{algorithm}:{hashlib.new(algorithm, body).hexdigest()}",
                    )
                )
            monkeypatch.setitem(catalogue.resources(), name, REAL[name]._replace(files=files))

        server.offer = offer
        offer("wordnet", OWLS, BATS)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def run(*names):
    with pytest.raises(SystemExit) as stop:
        main(["fetch", *names])
    return stop.value.code


def states(capsys):
    capsys.readouterr()
    assert run() == 0
    rows = [re.split(r"\s{2,}", line.strip()) for line in capsys.readouterr().out.splitlines()]
    return {row[0]: row[2] for row in rows if row[0] in REAL}


def contents(root):
    return {path.name: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def zipped(files):
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, body in files.items():
            archive.writestr(name, body)
    return packed.getvalue()


def test_a_download_is_found_after_and_not_repeated(server, root, capsys):
    assert states(capsys)["wordnet"] == "absent"
    assert run("wordnet") == 0
    shown = capsys.readouterr()
    assert shown.out == f"wordnet: {root / 'nltk_data' / 'corpora'}\n"
    assert "100%" in shown.err
    assert contents(root) == {"wordnet.zip": OWLS, "wordnet_ic.zip": BATS}
    assert folders.nltk_corpus("wordnet_ic", "wordnet").read_bytes() == BATS
    assert states(capsys)["wordnet"] == "present"
    assert run("wordnet") == 0
    assert len(server.asked) == 2


def test_the_list_has_everything_and_says_what_has_no_address(capsys):
    found = states(capsys)
    assert list(found) == list(REAL)
    unaddressed = {name for name, state in found.items() if state == "no public address"}
    assert unaddressed == {"meter", "insciout", "mohler", "evouna", "simplewiki"}
    with pytest.raises(MissingResource, match=r"Register at .* save .*meter_corpus\.zip"):
        fetch("meter")


def test_what_nltk_has_is_used_as_it_is(server, root, tmp_path, capsys):
    (tmp_path / "NLTK_DATA" / "corpora" / "wordnet").mkdir(parents=True)
    assert states(capsys)["wordnet"] == "incomplete"
    fetch("wordnet", progress=False)
    assert contents(root) == {"wordnet_ic.zip": BATS}
    assert capsys.readouterr().err == ""


def test_what_gensim_has_is_used_as_it_is(server, root, tmp_path):
    name = "glove-twitter-25"
    server.offer(name, OWLS)
    theirs = tmp_path / "GENSIM_DATA_DIR" / name
    theirs.mkdir(parents=True)
    (theirs / f"{name}.gz").write_bytes(BATS)
    assert fetch(name) == theirs
    (theirs / f"{name}.gz").unlink()
    assert fetch(name) == root / "gensim-data" / name


@pytest.mark.parametrize(
    ("tells_length", "cause"), [(True, "Cannot download"), (False, "checksum")]
)
def test_a_truncated_download_leaves_nothing(server, root, tells_length, cause):
    server.tells_length, server.midway = tells_length, lambda path: "_ic" not in path
    assert cause in run("wordnet")
    assert list(root.iterdir()) == []
    server.midway = lambda path: True
    assert run("wordnet") == 0


@pytest.mark.parametrize(
    ("body", "cause"), [(OWLS, "md5 checksum"), (None, "404")], ids=["md5", "404"]
)
def test_a_changed_or_vanished_file_leaves_nothing(server, root, body, cause):
    server.files["/nltk_data/corpora/wordnet_ic.zip"] = body
    assert cause in run("wordnet")
    assert list(root.iterdir()) == []


def test_a_silent_server_is_given_up(server, root, monkeypatch):
    monkeypatch.setattr(downloads, "_SECONDS_OF_SILENCE", 0.05)
    given_up = threading.Event()
    server.midway = lambda path: not given_up.wait(20)
    assert "timed out" in run("wordnet")
    given_up.set()
    assert list(root.iterdir()) == []


def test_a_killed_download_does_not_pass_as_complete(server, root, capsys):
    script = (
        "from textsim.resources import catalogue, downloads\n"
        "from textsim.resources.catalogue import File, Resource\n"
        "catalogue.resources()['lee2005'] = {!r}\n"
        "downloads.fetch('lee2005')"
    )
    server.offer("lee2005", OWLS, BATS, OWLS)

    def kill_at_the_last(path):
        if len(server.asked) == 3:
            process.kill()
        return len(server.asked) != 3

    server.midway = kill_at_the_last
    process = subprocess.Popen([sys.executable, "-c", script.format(catalogue.resource("lee2005"))])
    assert process.wait() != 0
    assert len(server.asked) == 3
    assert states(capsys)["lee2005"] == "absent"
    assert list(contents(fetch("lee2005")).values()).count(OWLS) == 2


def test_two_downloads_at_once(server, root):
    seen = []
    both = threading.Barrier(2, lambda: seen.extend(root.rglob("*.zip")), timeout=20)
    server.midway = lambda path: both.wait() >= 0
    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(fetch, ["wordnet"] * 2, [False] * 2))) == 1
    assert seen == []
    assert contents(root) == {"wordnet.zip": OWLS, "wordnet_ic.zip": BATS}


@pytest.mark.parametrize("top", ["", "corpus-2013/"])
def test_only_the_training_part_of_pan_is_kept(server, top):
    parts = {
        f"pan13-text-alignment-{part}-corpus.zip": zipped(
            {f"{top}pairs": part, f"{top}src/1.txt": "owl"}
        )
        for part in ("test", "training")
    }
    server.offer("pan13", zipped({}))
    assert "does not hold one training corpus" in run("pan13")
    server.offer("pan13", zipped(parts))
    with ZipFile(fetch("pan13") / "train.zip") as kept:
        assert kept.namelist() == ["train/pairs", "train/src/1.txt"]
        assert kept.read("train/pairs") == b"training"


def test_mistakes_are_named_before_any_download(server, root):
    assert "Did you mean 'sts2012'" in run("wordnet", "sts12")
    root.write_text("a file where the folder should be")
    assert "Set TEXTSIM_DATA" in run("wordnet")
    assert server.asked == []


def test_every_address_is_pinned_by_a_checksum():
    files = [file for found in REAL.values() if not found.way for file in found.files]
    assert len({file.path for file in files}) == len({file.address for file in files}) == len(files)
    for file in files:
        assert re.fullmatch(r"https://\S+", file.address)
        assert re.fullmatch(r"md5:[0-9a-f]{32}|sha256:[0-9a-f]{64}", file.checksum)


@pytest.fixture(scope="session")
def supplied_data():
    """Asked for before `root` points the variable elsewhere."""
    return supplied("TEXTSIM_DATA", "sts2012").parent


def test_the_catalogue_has_the_layout_and_checksums_of_the_data(supplied_data):
    files = [file for found in REAL.values() if found.kind == "data set" for file in found.files]
    for file in files:
        path = supplied_data / file.path
        if "githubusercontent" in file.address and path.parent.exists():
            assert f"sha256:{hashlib.sha256(path.read_bytes()).hexdigest()}" == file.checksum
