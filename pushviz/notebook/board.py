"""A notebook as a host of the board. The widget carries messages between `web/hosts/notebook/` and a Controller."""

from typing import Any

import anywidget
import traitlets
from numpy.typing import ArrayLike
from plotly.offline import get_plotlyjs

from pushviz.arrays import Floats, whole_number
from pushviz.board import edits
from pushviz.board.controller import Controller
from pushviz.board.messages import Request, to_json
from pushviz.board.pages import DATA, PAGES
from pushviz.errors import InputError
from pushviz.export.address import without_credentials
from pushviz.export.bundle import WEB, module_sources, styles
from pushviz.export.downloads import Downloads
from pushviz.measures.foreign import TargetLike
from pushviz.measures.target import Distribution
from pushviz.measures.units import Units
from pushviz.network.build import build_network
from pushviz.network.network import Network
from pushviz.notebook.settings import ParsedLink, fields_of, is_link, read_link
from pushviz.pipeline.construction import atom_count, solution_job
from pushviz.pipeline.pool import Pool
from pushviz.pipeline.results import Batch
from pushviz.scenario.changes import set_fields
from pushviz.scenario.links import to_link, to_query
from pushviz.scenario.target import target_of, title_of
from pushviz.scenario.units import units_of
from pushviz.transport.result import Transport

POOL = Pool()


def show(
    target: TargetLike | str | None = None,
    *,
    page: str | None = None,
    height: int = 680,
    app_url: str | None = None,
    **settings: Any,
) -> "Board":
    """The live board, for a cell of Jupyter or Colab. It needs no server.

    `target` is a preset's name, any target in two dimensions, or a link from the app. `settings` are the parameters
    of such a link, as `n=64` or `source="disc"`, and `page` is its path, as "solver". `height` is the least, in pixels.
    `app_url` is where the app runs that the board's links should open.

    >>> board = show("ring", n=64)
    >>> board.network.depth
    6
    >>> board.link
    'http://localhost:8501/?v=1&target=ring&n=64'
    """
    link = ParsedLink()
    if isinstance(target, str) and is_link(target):
        link, target = read_link(target), None
    scenario = set_fields(link.scenario, fields_of(target, settings))
    address = without_credentials(link.address if app_url is None else app_url.rstrip("/") + "/")
    start = edits.Restore(page=link.page if page is None else _path(page), query=to_query(scenario))
    return Board(start, address, whole_number(height, "height", least=200))


class Board(anywidget.AnyWidget):
    """What `show` returns. Its properties are those of the picture as it now stands."""

    _esm = (WEB / "hosts/notebook/anywidget.js").read_text("utf-8")
    _assets = traitlets.Dict().tag(sync=True)
    _opening = traitlets.Unicode().tag(sync=True)  # the first reply, as a kernel may answer nothing while a cell runs
    _revision = traitlets.Int().tag(sync=True)  # when this changes, every view of the board asks for news

    def __init__(self, start: edits.Restore, address: str, height: int) -> None:
        self._controller, self._address = Controller(POOL, Downloads()), address
        self._controller.apply(start)
        assets = {
            "modules": module_sources(),
            "styles": styles("notebook.css"),
            "pages": [(page.path, page.title) for page in PAGES.values() if page is not DATA],
            "address": address,
            "height": height,
        }
        super().__init__(_assets=assets, _opening=_opening(start, address))
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        shown = self._controller.shown
        return f"Board({self._controller.page.title}: {title_of(shown)}, n = {atom_count(shown):,})"

    @property
    def target(self) -> Distribution:
        return target_of(self._controller.shown).distribution

    @property
    def transport(self) -> Transport:
        return Batch().finish([solution_job(self._controller.shown)])[0].transport

    @property
    def network(self) -> Network:
        return build_network(self.transport)

    @property
    def units(self) -> Units:
        """Converts between the numbers on the axes and those of `target`, `transport` and `network`."""
        return units_of(self._controller.shown)

    @property
    def points(self) -> Floats:
        """The atoms, in the units on the axes."""
        return self.units.to_data(self.transport.points)

    @property
    def data_target(self) -> Distribution:
        """The target, in the units on the axes."""
        return self.units.target_to_data(self.target)

    def push(self, x: ArrayLike) -> Floats:
        """For each row of the noise x, the atom that it reaches on the board, in the units on the axes."""
        return self.units.to_data(self.transport.push(x))

    @property
    def link(self) -> str:
        """Opens this board in the app, or in `show`. Raises InputError if a link cannot hold all of it."""
        query, overflow = to_link(self._controller.chosen)
        if overflow:
            names = " and ".join(parameter.partition("=")[0] for parameter in overflow)
            raise InputError(
                f"A link cannot hold this board’s {names}. Save its scenario file from Share → Save or load instead."
            )
        return f"{self._address}{self._controller.page.path}?{query}"

    def update(self, target: TargetLike | str | None = None, **settings: Any) -> None:
        """Change the board from Python, as one step that Undo takes back. The arguments are those of `show`."""
        self._controller.apply(edits.Set(fields=fields_of(target, settings)))
        self._tell_views()

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        """Every view hears every answer, and knows its own by the id."""
        if message["wants"] == "plotly":
            self.send({"id": message["id"], "text": get_plotlyjs()})
            return
        request = Request.model_validate(message["request"])
        self.send({"id": message["id"], "text": to_json(self._controller.answer(request)).decode()})
        if request.edits and not request.is_dragging:
            self._tell_views()

    def _tell_views(self) -> None:
        self._opening = ""
        self._revision += 1


def _opening(start: edits.Restore, address: str) -> str:
    """What can be drawn on the spot. Workers start only once a view asks, so a board that nobody sees needs none."""
    controller = Controller(Pool(workers=0), Downloads())
    controller.apply(start)
    return to_json(controller.answer(Request(address=address))).decode()


def _path(page: str) -> str:
    path = "" if page == "playground" else page
    if path not in PAGES:
        raise InputError(f"page must be one of {', '.join(path or 'playground' for path in PAGES)}, not {page!r}.")
    return path
