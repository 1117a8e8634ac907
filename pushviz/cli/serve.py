"""`pushviz` with no command: serve the app."""

import argparse
import os
import signal
import sys

from pushviz.ui.listener import listen


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=int,
        metavar="N",
        default=os.environ.get("STREAMLIT_SERVER_PORT") or None,
        help="the port to listen on (default: 8501, or the next free port)",
    )
    parser.add_argument(
        "--address",
        default="127.0.0.1",
        metavar="A",
        help="the address to listen on; use 0.0.0.0 to let other machines connect (default: 127.0.0.1)",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(options: argparse.Namespace) -> None:
    # The port comes first, so that nothing has started when it turns out to be busy.
    with listen(options.address, options.port) as listener:
        from pushviz.ui.workers import start_workers, stop_workers

        # The server passes SIGTERM on once it has stopped. Exiting, rather than being killed, lets libraries clean up.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        try:
            start_workers()  # They load on the other cores while this process imports Streamlit.

            from pushviz.ui.server import serve

            serve(listener, options.address, open_browser=not options.no_browser)
        finally:
            stop_workers()
