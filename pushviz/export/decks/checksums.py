"""A deck that people edit carries a checksum of itself, so that a later export can tell whether it has been edited."""

import hashlib
import io
import re
import zipfile

COMMENTS = {"qmd": "\n<!-- {} -->\n", "tex": "% {}\n"}
EDITABLE = (*COMMENTS, "pptx")
PROPERTIES, PROPERTIES_END = "docProps/core.xml", b"</cp:coreProperties>"
_IDENTIFIER = re.compile(rb"<dc:identifier>pushviz checksum \w+</dc:identifier>")


def with_checksum(content: bytes, format: str) -> bytes:
    """Add the checksum as the last comment of a source file, or as the identifier of a PowerPoint file."""
    if format in COMMENTS:
        return content + COMMENTS[format].format(_checksum(content)).encode()
    if format != "pptx":
        return content
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in _signed(_parts(content)).items():
            archive.writestr(name, part)
    return buffer.getvalue()


def is_unedited(content: bytes, format: str) -> bool:
    """Check that a file is exactly what pushviz wrote. A change of line endings, such as Git makes, is no edit."""
    if format in COMMENTS:
        text = content.replace(b"\r\n", b"\n")
        return with_checksum(text[: -len(with_checksum(b"", format))], format) == text
    try:
        parts = _parts(content)
        return _signed(parts | {PROPERTIES: _IDENTIFIER.sub(b"", parts[PROPERTIES])}) == parts
    except (zipfile.BadZipFile, KeyError):
        return False


def _checksum(content: bytes) -> str:
    return "pushviz checksum " + hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _parts(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _signed(parts: dict[str, bytes]) -> dict[str, bytes]:
    identifier = f"<dc:identifier>{_checksum(b''.join(parts.values()))}</dc:identifier>".encode()
    return parts | {PROPERTIES: parts[PROPERTIES].replace(PROPERTIES_END, identifier + PROPERTIES_END)}
