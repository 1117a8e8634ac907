"""The `pushviz` command. Each file here is one command, with `add_arguments(parser)` and `run(options)`.

A command imports what is slow to load only when it runs.
"""

import argparse
import io
import sys
from collections.abc import Sequence
from typing import NoReturn

from pushviz.cli import export, serve, site, solve
from pushviz.errors import InputError
from pushviz.transport.result import ConvergenceError
from pushviz.version import __version__

COMMANDS = {
    "solve": (solve, "solve the optimal transport from noise to the rows of a table"),
    "export": (export, "make a deck of slides, a GIF or a folder of figures"),
    "site": (site, "build a course site that needs no server"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See '{self.prog} --help'.")


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows writes redirected output in a code page such as cp1252, which lacks most letters of a file's name.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options = _parser().parse_args(arguments)
        options.run(options)
    except (InputError, ConvergenceError) as error:
        return _fail(str(error))
    except BrokenPipeError:
        return 1
    except OSError as error:
        return _fail(f"{error.filename or 'System error'}: {error.strerror or str(error) or type(error).__name__}.")
    except KeyboardInterrupt:
        return 130
    return 0


def _fail(message: str) -> int:
    print(f"pushviz: {' '.join(message.split())}", file=sys.stderr)
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="pushviz",
        description="See how a neural network turns noise into any distribution. With no command, this opens the app.",
    )
    parser.add_argument("--version", action="version", version=f"pushviz {__version__}")
    serve.add_arguments(parser)
    parser.set_defaults(run=serve.run)
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, (command, summary) in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)
    return parser
