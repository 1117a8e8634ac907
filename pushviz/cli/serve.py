"""`pushviz` with no command: serve the app."""

import argparse
import signal
import sys


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, metavar="N", help="8501, or the next free one, by default")
    parser.add_argument(
        "--address", default="127.0.0.1", metavar="A", help="127.0.0.1 by default; 0.0.0.0 serves other machines"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(options: argparse.Namespace) -> None:
    from pushviz.ui.workers import start_workers

    # The server passes SIGTERM on once it has stopped. Exiting, rather than being killed, lets the libraries clean up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    start_workers()  # on the other cores, while this process imports Streamlit

    from pushviz.ui.server import serve

    serve(options.address, options.port, open_browser=not options.no_browser)
