"""`pushviz site`: a course site that needs no server."""

import argparse
from dataclasses import replace
from pathlib import Path

from pushviz.cli.inputs import app_url, read_scenario
from pushviz.cli.progress import progress_bar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "scenario",
        nargs="?",
        default="three",
        metavar="SCENARIO",
        help="a preset's name, a scenario file, a lesson or a link",
    )
    parser.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="FOLDER",
        help="the folder for the site, which is created if necessary",
    )
    parser.add_argument(
        "--app-url", type=app_url, metavar="URL", help="the address of a running app, to which the site will link"
    )
    parser.add_argument(
        "--theme", choices=("light", "dark"), default="light", help="the colours of the site (default: light)"
    )


def run(options: argparse.Namespace) -> None:
    from pushviz.export.site.build import INDEX, site_files
    from pushviz.export.site.saving import check_folder, save
    from pushviz.figures.model.theme import THEMES
    from pushviz.pipeline.pool import Pool

    scenario, _ = read_scenario(options.scenario)
    check_folder(options.out)
    with progress_bar("Building the site") as batch:
        files = site_files(scenario, THEMES[options.theme], options.app_url or "", replace(batch, executor=Pool()))
    save(files, options.out)
    megabytes = sum(map(len, files.values())) / 1e6
    print(f"Wrote {options.out} ({len(files)} files, {megabytes:.0f} MB). Open {options.out / INDEX}.")
