"""The board's styles and modules, in forms that a page can hold within itself."""

import base64
import re
from pathlib import Path

from pushviz.board.messages import to_json
from pushviz.export.maths_font import FILE_NAME, maths_font

WEB = Path(__file__).resolve().parents[1] / "web"


def styles(name: str = "board.css") -> str:
    """A style sheet, with its imports and the formulas' font in place."""
    sheet = re.sub(r'@import "(.*)";', lambda found: styles(found[1]), (WEB / "css" / name).read_text("utf-8"))
    return sheet.replace(f"../{FILE_NAME}", f"data:font/woff;base64,{base64.b64encode(maths_font()).decode()}")


def module_sources() -> dict[str, str]:
    """Each module's code, by a name such as "pushviz/dom.js". Its imports use these names, so it needs no folder."""
    return {_name(file): _with_named_imports(file) for file in sorted(WEB.rglob("*.js"))}


def import_map() -> str:
    """Every module, as a data: URL."""
    imports = {
        name: f"data:text/javascript;base64,{base64.b64encode(code.encode()).decode()}"
        for name, code in module_sources().items()
    }
    return to_json({"imports": imports}).decode()


def _name(file: Path) -> str:
    return f"pushviz/{file.resolve().relative_to(WEB).as_posix()}"


def _with_named_imports(file: Path) -> str:
    return re.sub(r'from "(\..*?)"', lambda found: f'from "{_name(file.parent / found[1])}"', file.read_text("utf-8"))
