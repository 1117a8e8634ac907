"""`pushviz export`: a deck, a GIF or a folder of figures."""

import argparse
import sys
from pathlib import Path

from pushviz.cli.inputs import app_url, read_scenario
from pushviz.cli.progress import progress_bar
from pushviz.errors import InputError

OUTPUTS = "a .pptx, .html, .pdf, .qmd, .tex or .gif file, or a folder"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenario", metavar="SCENARIO", help="a preset's name, a scenario file, a lesson or a link")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE_OR_FOLDER", help=OUTPUTS)
    parser.add_argument(
        "--theme",
        choices=("light", "dark"),
        default="light",
        help="the colours of the figures and slides (default: light)",
    )
    parser.add_argument("--transparent", action="store_true", help="give a folder's figures, or a GIF, no background")
    parser.add_argument(
        "--figure", action="append", metavar="NAME", help="put only this figure in the folder; may be repeated"
    )
    parser.add_argument(
        "--paper", choices=("column", "text"), help="size a folder's figures for a paper: 3.25 or 5.5 inches wide"
    )
    parser.add_argument("--tour", action="store_true", help="make the deck from the theorem's proof")
    parser.add_argument(
        "--step", type=int, metavar="K", help="put only this step of a lesson in the .html file, for use in an iframe"
    )
    parser.add_argument(
        "--app-url", type=app_url, metavar="URL", help="the address of a running app, to which the slides will link"
    )
    parser.add_argument("--force", action="store_true", help="replace a deck even if it has been edited")


def run(options: argparse.Namespace) -> None:
    from pushviz.board.lessons.editor import iframe_for
    from pushviz.export import folder, images
    from pushviz.export.address import shareable
    from pushviz.export.decks import slides
    from pushviz.export.decks.formats import FORMATS, deck_files
    from pushviz.export.decks.lesson import one_step
    from pushviz.export.writing import check_writable, write_atomically

    (scenario, linked), out = read_scenario(options.scenario), options.out
    style = images.ExportStyle(options.theme, options.transparent, options.paper or 1920)
    format = "" if out.is_dir() else out.suffix.lower().removeprefix(".")
    if format not in ("", "gif", *FORMATS) or (not format and out.is_file()):
        raise InputError(f"--out must be {OUTPUTS}, not '{out}'.")
    if not out.parent.is_dir():
        raise InputError(f"There is no folder '{out.parent}' to write to.")
    if options.step is not None and (format != "html" or options.tour):
        raise InputError(
            "--step takes one step of a lesson, so --out must be an .html file, and there can be no --tour."
        )
    if format and options.paper:
        raise InputError("--paper is for figures, so --out must be a folder.")
    if format in FORMATS and options.transparent:
        print("Ignored --transparent: slides have the theme's background.", file=sys.stderr)
    for path in folder.earlier_files(out, options.figure) if out.is_dir() else [out]:
        check_writable(path)
    _check_unedited(out, format, options.force)
    notes: list[str] = []
    with progress_bar("Exporting") as batch:
        if format == "gif":
            files = {out.name: images.flow_gif("transport", scenario, style, batch)}
        elif options.step is not None:
            files = deck_files(out.name, [one_step(scenario, options.step)], style, options.app_url or "", batch)
        elif format:
            deck = slides.tour(scenario) if options.tour else slides.deck_of(scenario)
            files = deck_files(out.name, deck, style, options.app_url or shareable(linked), batch)
        else:
            files, notes = folder.all_figures(scenario, style, options.figure, batch)
    _check_unedited(out, format, options.force)  # again, since the export may have taken minutes
    for name, content in files.items():
        path = (out.parent if format else out) / name
        if format and path != out and path.exists() and not options.force:
            continue  # a deck's figure of this name shows the same picture, and the user may have retouched it
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, content)
    for note in notes:
        print(note, file=sys.stderr)
    print(f"Wrote {out}" + (f" ({len(files)} files)" if len(files) > 1 else ""))
    if options.step is not None:
        print(f"Paste this line into reveal.js or Quarto slides in the same folder:\n{iframe_for(out.name)}")


def _check_unedited(out: Path, format: str, force: bool) -> None:
    """Refuse to replace a deck that holds someone's own work."""
    from pushviz.export.decks.checksums import EDITABLE, is_unedited

    if format in EDITABLE and not force and out.is_file() and not is_unedited(out.read_bytes(), format):
        raise InputError(
            f"'{out}' has been edited, or was not made by this version of pushviz, so it was left as it is. "
            "Choose another name with --out, or add --force to replace it."
        )
