"""A notebook as a host of the board. The widget carries messages between `web/hosts/notebook/` and a Controller."""

import base64
from pathlib import Path
from threading import Timer
from typing import Any
from uuid import uuid4

import anywidget
import numpy as np
import traitlets
from IPython.display import display, update_display
from numpy.typing import ArrayLike
from plotly.offline import get_plotlyjs

from pushviz.arrays import Floats, whole_number
from pushviz.board import edits
from pushviz.board.controller import Controller
from pushviz.board.messages import LOCAL_ADDRESS, Request, to_json
from pushviz.errors import InputError
from pushviz.export.address import without_credentials
from pushviz.export.bundle import WEB, module_sources, styles
from pushviz.export.downloads import Downloads
from pushviz.figures.model.pictures import Json
from pushviz.measures.foreign import TargetLike, as_distribution
from pushviz.measures.samples import Samples
from pushviz.measures.target import Distribution
from pushviz.measures.units import Units
from pushviz.network.build import build_network
from pushviz.network.network import Network
from pushviz.notebook.data_units import PassedSamples
from pushviz.notebook.settings import Opened, fields_of, open_saved
from pushviz.notebook.still import still_output
from pushviz.pipeline.construction import atom_count, solution_job
from pushviz.pipeline.pool import Pool
from pushviz.pipeline.results import Batch
from pushviz.scenario.changes import set_fields
from pushviz.scenario.files import to_json as scenario_json
from pushviz.scenario.links import to_link, to_query
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of, title_of
from pushviz.scenario.units import units_of
from pushviz.topics.catalog import CATALOG, DATA, PAGES
from pushviz.transport.result import Transport
from pushviz.transport.solve import solve

POOL = Pool()
STILL_DELAY = 1  # seconds without an edit, after which the saved picture is redrawn


def show(
    target: TargetLike | str | Path | None = None,
    *,
    page: str | None = None,
    height: int = 680,
    app_url: str | None = None,
    **settings: Any,
) -> "Board":
    """The live board, for a cell of Jupyter or Colab. It needs no server.

    `target` is a preset's name, any target in two dimensions, a link from the app or a scenario file. `settings` are
    the parameters of such a link, as `n=64` or `source="disc"`, and `page` is its path, as "solver". `height` is the
    least, in pixels. `app_url` is where the app runs that the board's links should open.

    >>> board = show("ring", n=64)
    >>> board.network.depth
    6
    >>> board.link
    'http://localhost:8501/?v=1&target=ring&n=64'
    """
    return Board(target, page=page, height=height, app_url=app_url, **settings)


class Board(anywidget.AnyWidget):
    """`show` returns a board. Its properties follow the board as it changes, after every drag.

    `points` and `push` are always the atoms and the map in the picture, in the units on its axes. `transport` and
    `network` are that same map, unless the board has standardised the columns; their own help says what differs.
    """

    _esm = (WEB / "hosts/notebook/anywidget.js").read_text("utf-8")
    _assets = traitlets.Dict().tag(sync=True)
    _address = traitlets.Unicode().tag(sync=True)
    _height = traitlets.Int().tag(sync=True)
    _opening = traitlets.Unicode().tag(sync=True)  # the first reply, as a kernel may answer nothing while a cell runs
    _revision = traitlets.Int().tag(sync=True)  # when this changes, every view of the board asks for news

    def __init__(
        self,
        target: TargetLike | str | Path | None,
        page: str | None,
        height: int,
        app_url: str | None,
        **settings: Any,
    ) -> None:
        opened = open_saved(target)
        start = opened or Opened()
        scenario = set_fields(start.scenario, fields_of(None if opened else target, settings))
        restore = edits.Restore(page=(start.page or "") if page is None else _path(page), query=to_query(scenario))
        address = _address_of(app_url or start.address or LOCAL_ADDRESS)
        height = whole_number(height, "height", least=200)
        self._controller = Controller(CATALOG, POOL, Downloads())
        self._controller.apply(restore)
        self._standardised: dict[Units, PassedSamples] = {}  # Undo may bring back any of them
        self._note_standardised(target, settings)
        self._still_id, self._is_displayed = f"pv-still-{uuid4().hex}", False
        self._still_timer: Timer | None = None
        assets = {
            "modules": module_sources(),
            "styles": styles("notebook.css"),
            "pages": [(page.path, page.title) for page in PAGES.values() if page is not DATA],
            "still": self._still_id,
        }
        super().__init__(_assets=assets, _address=address, _height=height, _opening=_opening(restore, address))
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        shown = self._scenario
        return f"Board({self._controller.page.title}: {title_of(shown)}, n = {atom_count(shown):,})"

    def _ipython_display_(self) -> None:
        """The picture is an output of its own, as JupyterLab shows only the text of a widget that has no kernel."""
        data, metadata = self._repr_mimebundle_()  # type: ignore[misc]
        display(data, metadata=metadata, raw=True)
        display(self._still(), raw=True, display_id=self._still_id)
        self._is_displayed = True

    @property
    def target(self) -> Distribution:
        target = target_of(self._controller.shown).distribution
        return self._passed.target(target) if self._passed else target

    @property
    def transport(self) -> Transport:
        """This is the optimal transport to the board's atoms.

        If `show` standardised your columns to draw them, it is solved again in your own units. Its cells then differ
        from those in the picture, because stretching one axis changes which pairs are cheapest. `push` follows the
        picture in every case.
        """
        drawn = self._drawn_transport
        return solve(self.points, drawn.masses, drawn.source) if self._passed else drawn

    @property
    def network(self) -> Network:
        """This is the network whose gradient is `transport`."""
        return build_network(self.transport)

    @property
    def units(self) -> Units:
        """The units convert between the numbers on the axes and those of `target`, `transport` and `network`."""
        units = units_of(self._controller.shown)
        return Units(units.names) if self._passed else units

    @property
    def points(self) -> Floats:
        """These are the atoms, in the units on the axes."""
        drawn = self._drawn_transport.points
        return self._passed.points(drawn) if self._passed else units_of(self._controller.shown).rows_to_data(drawn)

    @property
    def data_target(self) -> Distribution:
        """This is the target, in the units on the axes."""
        return self.units.target_to_data(self.target)

    def push(self, x: ArrayLike) -> Floats:
        """Return the atom that each row of the noise x reaches in the picture, in the units on the axes."""
        return self.points[self._drawn_transport.assign(x)]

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

    def update(
        self,
        target: TargetLike | str | Path | None = None,
        *,
        page: str | None = None,
        height: int | None = None,
        app_url: str | None = None,
        **settings: Any,
    ) -> None:
        """Change the board from Python, as one step that Undo takes back. The arguments are those of `show`."""
        opened = open_saved(target)
        fields = fields_of(None if opened else target, settings)
        state = self._controller.state
        path = _path(page) if page is not None else opened.page if opened else None
        height = self._height if height is None else whole_number(height, "height", least=200)
        scenario = set_fields(opened.scenario if opened else state.shared(), fields)  # refuses before any change
        if opened:
            content = scenario_json(scenario, state.page.path if path is None else path).encode()
            self._controller.apply(edits.LoadFile(content=base64.b64encode(content)))
        else:
            if path is not None:
                self._controller.apply(edits.Visit(page=path, fields={}))
            self._controller.apply(edits.Set(fields=fields))
        self._note_standardised(target, settings)
        self._height, self._address = height, _address_of(app_url or (opened and opened.address) or self._address)
        self._tell_views()
        self._update_still()

    @property
    def _figures(self) -> list[str]:
        return [figure.name for figure in self._controller.state.section.figures]

    @property
    def _scenario(self) -> Scenario:
        return self._controller.shown

    @property
    def _drawn_transport(self) -> Transport:
        return Batch().finish([solution_job(self._scenario)])[0].transport

    @property
    def _passed(self) -> PassedSamples | None:
        """If the target came from Python, and was standardised only to be drawn."""
        return self._standardised.get(units_of(self._controller.shown))

    def _note_standardised(self, target: TargetLike | str | Path | None, settings: dict[str, Any]) -> None:
        """Call it once the target is on the board."""
        units = units_of(self._controller.shown)
        if target is None or isinstance(target, str | Path) or "axes" in settings or not units.is_standardised:
            return
        if self._controller.shown.target == "data":
            passed = as_distribution(target)
            rows = passed.points if isinstance(passed, Samples) else np.empty((0, 2))
            self._standardised[units] = PassedSamples(units, rows)

    def _still(self) -> Json:
        return still_output(self._controller.shown, self._figures, repr(self), self._still_id)

    def _update_still(self) -> None:
        if self._is_displayed:
            still = self._still()
            update_display(still, raw=True, display_id=self._still_id)
            self.send({"still": still})  # A reloaded page no longer knows the display id: see hosts/notebook/still.js.

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        """Every view hears every answer, and knows its own by the id."""
        if message["wants"] == "plotly":
            self.send({"id": message["id"], "text": get_plotlyjs()})
            return
        request = Request.model_validate(message["request"])
        self.send({"id": message["id"], "text": to_json(self._controller.answer(request)).decode()})
        if request.edits and not request.is_dragging:
            self._tell_views()
            if self._still_timer:
                self._still_timer.cancel()
            self._still_timer = Timer(STILL_DELAY, self._update_still)
            self._still_timer.start()

    def _tell_views(self) -> None:
        self._opening = ""
        self._revision += 1


def _opening(start: edits.Restore, address: str) -> str:
    """What can be drawn at once. Workers start only once a view asks, so a board that nobody sees needs none."""
    controller = Controller(CATALOG, Pool(workers=0), Downloads())
    controller.apply(start)
    return to_json(controller.answer(Request(address=address))).decode()


def _address_of(url: str) -> str:
    return without_credentials(url.rstrip("/") + "/")


def _path(page: str) -> str:
    path = "" if page == "playground" else page
    if path not in PAGES:
        raise InputError(f"page must be one of {', '.join(path or 'playground' for path in PAGES)}, not {page!r}.")
    return path
