"""The picture that a saved notebook holds of a board, for readers who have no kernel."""

import base64
import html
from functools import partial

from pushviz.figures.model.pictures import Json, Scene
from pushviz.figures.model.theme import LIGHT
from pushviz.figures.render.raster import scene_png
from pushviz.pipeline.jobs import Pending, Ready
from pushviz.pipeline.pool import Pool
from pushviz.pipeline.results import Results
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import CATALOG

WIDTH, HEIGHT = 960, 420
MAX_SECONDS = 3  # of any one computation for it


def still_output(scenario: Scenario, figures: list[str], description: str, css_class: str) -> Json:
    """A Jupyter output of the first of `figures` that is a scene, or else of the transport. A live view hides it."""
    results = Results(Pool(workers=0), picture_seconds=MAX_SECONDS, curve_seconds=0)
    for name in [*figures, "transport"]:
        result = results.poll(partial(CATALOG.figure(name).draw, scenario, LIGHT))
        scene = result.value if isinstance(result, Ready) else result.so_far if isinstance(result, Pending) else None
        if isinstance(scene, Scene):
            png = base64.b64encode(scene_png(scene, LIGHT, WIDTH, HEIGHT)).decode()
            image = f'<img class="{css_class}" alt="{html.escape(description)}" src="data:image/png;base64,{png}">'
            return {"text/plain": description, "image/png": png, "text/html": image}
    return {"text/plain": description, "text/html": f'<span class="{css_class}"></span>'}
