"""`textsim.annotate`"""

import logging
import webbrowser
from contextlib import suppress
from threading import Thread

from ...basics.paths import PathLike, as_path
from ...files.news.corpus import read_news
from ..outputs import Claims
from .server import Server
from .session import Session

_log = logging.getLogger(__name__)


def annotate(
    articles: PathLike,
    sources: PathLike,
    output: PathLike,
    *,
    blind: bool = False,
    port: int = 0,
    browser: bool = True,
) -> None:
    """Serves a page for labelling sentences, and prints its address. It runs until interrupted.

    Args:
        articles: The path of a table with the columns `id`, `source_ids` and `text`.
        sources: The path of a table with the columns `id` and `text`.
        output: The label file to create or continue. Each label is saved at once.
        blind: Hide the sources, to test what a reader can tell without them.
        port: The port for the page. With 0, any free port is used. Only this computer can connect.
        browser: Whether to open the page in your browser.
    """
    tables, labels = [as_path(articles), as_path(sources)], as_path(output)
    with Claims("annotate", [tables], overwrite=True) as claims:  # its labels are kept
        session = Session(read_news(*tables), claims.file(labels).path, blind)
        with Server(session, port) as server, suppress(KeyboardInterrupt):
            print(server.address, flush=True)
            _log.info("Open that address. Each label is saved to %s at once. Ctrl-C stops.", labels)
            if browser:  # one in the terminal would hold this thread until it is closed
                Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
            server.serve_forever()
