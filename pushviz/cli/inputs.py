"""What the commands read: files, scenarios and the app's address."""

import argparse
import sys
from pathlib import Path
from urllib.parse import urlsplit

from pushviz.errors import InputError
from pushviz.export.address import without_credentials
from pushviz.measures.presets import PRESET_TITLES
from pushviz.scenario.files import MAX_FILE_BYTES, from_json
from pushviz.scenario.links import whole_scenario
from pushviz.scenario.model import Scenario


def read_scenario(text: str) -> tuple[Scenario, str]:
    """The scenario, and the app's address if a link gives it. A link is read, never fetched."""
    if text in PRESET_TITLES:
        return Scenario(target=text), ""
    if text.startswith(("http://", "https://", "?")) or ("?" in text and "=" in text):
        try:
            link = urlsplit(without_credentials(text))
        except ValueError as error:
            raise InputError(f"The link is not a valid address: {error}.") from None
        address = f"{link.scheme}://{link.netloc}{link.path.rpartition('/')[0]}/" if link.netloc else ""
        scenario, notes = whole_scenario(link.query)
        for note in notes:
            print(note, file=sys.stderr)
        return scenario, address
    if not Path(text).exists():
        raise InputError(f"'{text}' is not a file, a link or one of the presets: {', '.join(PRESET_TITLES)}.")
    if text.lower().endswith((".md", ".markdown")):
        return _read_lesson(Path(text))
    return from_json(read_file(Path(text), MAX_FILE_BYTES)), ""


def _read_lesson(path: Path) -> tuple[Scenario, str]:
    from pushviz.board.lessons.file import MAX_BYTES, read_lesson
    from pushviz.topics.catalog import CATALOG

    def read_beside(name: str) -> bytes:
        """A lesson may be a stranger's, so it can name no file outside its own folder."""
        folder = path.parent.resolve()
        named = (folder / name).resolve() if name.isprintable() else folder
        if not named.is_relative_to(folder):
            raise InputError(f"The view's file '{name}' must be in the lesson's folder.")
        try:
            return read_file(named, MAX_FILE_BYTES)
        except OSError as error:
            raise InputError(f"The view's file '{name}' cannot be opened: {error.strerror}.") from None

    return read_lesson(CATALOG, read_file(path, MAX_BYTES), read_beside)


def read_file(path: Path, limit: int) -> bytes:
    """One byte past the limit is enough for the reader to refuse it."""
    with path.open("rb") as file:
        return file.read(limit + 1)


def app_url(text: str) -> str:
    """The type of `--app-url`: the address of a running app, ending in a slash, with no user or password."""
    parts = urlsplit(text := without_credentials(text))
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment or " " in text:
        raise argparse.ArgumentTypeError(f"'{text}' is not an app's address, such as https://example.org/pushviz/")
    return parts.geturl().rstrip("/") + "/"
