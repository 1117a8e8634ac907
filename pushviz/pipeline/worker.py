"""A worker process: pickled jobs come in on standard input, and their outcomes go out on standard output."""

import os
import pickle
import signal
import sys
from importlib import import_module

from pushviz.pipeline.cache import CACHE


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends when its server closes the pipe
    if hasattr(os, "nice"):
        os.nice(15)  # pictures come first
    CACHE.capacity //= 8
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that a library's print cannot garble a reply
    import_module("ot")
    try:
        while True:
            pickle.dump(pickle.load(sys.stdin.buffer).outcome(), replies)
            replies.flush()
    except (EOFError, BrokenPipeError):
        os._exit(0)


if __name__ == "__main__":
    main()
