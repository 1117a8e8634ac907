"""Writing the site into a folder that may hold an earlier build, and other things besides."""

import re
from pathlib import Path

from pushviz.errors import InputError
from pushviz.export.recording.packs import FOLDER
from pushviz.export.site.build import INDEX, SIGNATURE
from pushviz.export.writing import check_writable, write_atomically

PACK_NAME = re.compile(r"[0-9a-f]{16}\.js")


def check_folder(folder: Path) -> None:
    """Refuse before the build, rather than minutes later."""
    if not folder.parent.is_dir():
        raise InputError(f"There is no folder '{folder.parent}' to write to.")
    for path in (folder, folder / FOLDER):
        if path.exists() and not path.is_dir():
            raise InputError(f"'{path}' is a file, and the site needs a folder there.")
    index = folder / INDEX
    if index.exists() and SIGNATURE.encode() not in index.read_bytes():
        raise InputError(f"'{index}' is not a pushviz site, so it is left alone. Choose another folder.")
    check_writable(index if folder.exists() else folder)


def save(files: dict[str, bytes], folder: Path) -> None:
    """The earlier site works until the new one is whole. Only then do its frames go."""
    check_folder(folder)
    (folder / FOLDER).mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        write_atomically(folder / path, content)
    for pack in (folder / FOLDER).iterdir():
        if PACK_NAME.fullmatch(pack.name) and f"{FOLDER}/{pack.name}" not in files:
            pack.unlink()
