"""Scenarios that several test files use."""

import numpy as np

from pushviz.measures.presets import PRESETS, preset_target
from pushviz.scenario import changes, mixture
from pushviz.scenario.model import LAYERS, Scenario

MIXTURES = [name for name in PRESETS if preset_target(name).is_mixture]
SHAPES = [name for name in PRESETS if name not in MIXTURES]
HOSTILE = '=1+1 <b>x</b> & "$y$" </script><img src=x onerror=alert(1)>'


def drawn():
    stroke = [(x, float(np.sin(2 * x))) for x in np.linspace(-2, 2, 40).tolist()]
    scenario = mixture.draw_stroke(Scenario(n=20, seed=7, source="ball"), stroke)
    return changes.move_atom(mixture.add_component(scenario, (0.5, 2)), 3, 1.25, -2).changed(
        layers=LAYERS, bandwidth="median"
    )


def own_data(rows=30, centre=(0, 0), scale=1.0):
    points = np.random.default_rng(0).normal(size=(rows, 2)) * scale + centre
    return Scenario(
        target="data",
        components=[{"weight": 1, "x": centre[0], "y": centre[1], "long": scale, "short": scale}],
        axes=[{"name": HOSTILE}, {"name": "mass (g)"}],
        rows=[(x, y, 1 + k % 3) for k, (x, y) in enumerate(points.tolist())],
        placement="rows",
        n=rows,
        bandwidth=scale / 2,
    )


def random_scenario(seed):
    """Any valid mixture at any scale, with any of the other settings."""
    rng = np.random.default_rng(seed)
    scale, count = 10 ** rng.choice([0, 0, rng.uniform(-6, 6)]), rng.integers(1, 7)
    centre = scale * rng.choice([0, 1e4]) * rng.normal(size=2)
    components = [
        {"weight": 10 ** rng.uniform(-3, 0), "angle": rng.uniform(0, 180), "group": rng.integers(-1, 4)}
        | dict(zip("xy", centre + 3 * scale * rng.normal(size=2), strict=True))
        | dict(zip(("long", "short"), scale * 10 ** rng.uniform(-2.5, 0.5, 2), strict=True))
        for _ in range(count)
    ]
    kernel = rng.choice(["gaussian", "imq", "matern32", "laplace"])
    return Scenario(
        target="custom",
        components=components,
        n=rng.choice([1, 2, 3, 5, 17, 60]),
        seed=rng.integers(2**32),
        source=str(rng.choice(["gaussian", "cube", "ball"])),
        kernel=str(kernel),
        placement=str(rng.choice(["iid", "iid", "lloyd", "herding"])),
        bandwidth=scale * 10 ** rng.uniform(-3, 3),
        samples=rng.choice([0, 1, 300]),
        layers=[layer for layer in LAYERS if rng.random() < 0.6],
        t=rng.choice([0, 0.4, 1]),
        source_view=[None, (2, 2, 30, 9), (-0.01, -0.01, 0.01, 0.01)][rng.integers(3)],
        weights=(20 * rng.normal(size=rng.integers(9))).tolist(),
        iterate=rng.integers(9),
        layer=rng.integers(1, 13),
        unit=rng.integers(1, 99),
        temperature=10 ** rng.uniform(-3, 1),
        epsilon=scale * 10 ** rng.uniform(-3, 1),
        seeds=2,
    )
