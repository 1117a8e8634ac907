"""What a scenario's fields say about its target."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from pushviz.arrays import Window
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.pixels import Pixels
from pushviz.measures.presets import PRESET_TITLES, PRESETS, Axis, LabelledTarget, covariance, ellipse, preset_target
from pushviz.measures.samples import Samples
from pushviz.scenario.model import SETTINGS, Scenario, formula_target, own_title
from pushviz.scenario.values import Component, NamedAxis


def target_of(scenario: Scenario) -> LabelledTarget:
    if scenario.target == "picture":
        return _picture(scenario.picture)
    if scenario.target == "formula":
        return LabelledTarget(formula_target(scenario.formula, scenario.formula_as, scenario.box))
    if not scenario.components:
        return preset_target(scenario.target, **parameters_of(scenario))
    edited = _edited(scenario.target, scenario.components, scenario.axes)
    return _with_table(edited, scenario.rows, is_fit=scenario.is_mixture) if scenario.rows else edited


def title_of(scenario: Scenario) -> str:
    if is_users_own(scenario):
        return own_title(scenario.target)
    parameters = [SETTINGS[name].describe(value) for name, value in parameters_of(scenario).items()]
    return ", ".join([PRESET_TITLES[scenario.target], *parameters])


def parameters_of(scenario: Scenario) -> dict[str, float]:
    """Those that its preset takes, such as Student's ν."""
    names = PRESETS[scenario.target].parameters if scenario.target in PRESETS else ()
    return {name: getattr(scenario, name) for name in names}


def is_users_own(scenario: Scenario) -> bool:
    """Whether the user made the target, or edited it."""
    return bool(scenario.components or scenario.picture or scenario.formula)


def components_of(scenario: Scenario) -> tuple[Component, ...]:
    """The mixture in the form in which it is edited. Any other target has none."""
    if not scenario.is_mixture:
        return ()
    return scenario.components or _preset_components(scenario.target)


def as_picture(pixels: Pixels) -> tuple[str, ...]:
    return tuple(row.tobytes().hex() for row in pixels.darkness)


def as_components(mixture: GaussianMixture, groups: tuple[int, ...]) -> tuple[Component, ...]:
    return tuple(
        Component(weight=weight, x=x, y=y, long=long, short=short, angle=angle, group=group)
        for weight, (x, y), (long, short, angle), group in zip(
            mixture.weights, mixture.means, map(ellipse, mixture.covariances), groups, strict=True
        )
    )


def target_window(scenario: Scenario) -> Window:
    """The part of the target's plane that is on screen."""
    return scenario.target_view or target_of(scenario).distribution.window


def source_window(scenario: Scenario) -> Window:
    half = 2.7 if scenario.source == "gaussian" else 1.02
    return squared(scenario.source_view) if scenario.source_view else (-half, -half, half, half)


def squared(window: Window) -> Window:
    x, y = (window[0] + window[2]) / 2, (window[1] + window[3]) / 2
    half = max(window[2] - window[0], window[3] - window[1]) / 2
    return x - half, y - half, x + half, y + half


def usual_unit(scenario: Scenario) -> float:
    """A power of ten that is 1 for targets about as large as the presets. Sliders' ranges scale with it."""
    return 10.0 ** int(np.log10(target_of(scenario).distribution.spread / 2))


@lru_cache(maxsize=128)
def _edited(name: str, components: tuple[Component, ...], axes: tuple[NamedAxis, NamedAxis] | None) -> LabelledTarget:
    groups = tuple(c.group for c in components)
    mixture = GaussianMixture(
        [c.weight for c in components],
        [(c.x, c.y) for c in components],
        [covariance(c.long, c.short, c.angle) for c in components],
        modes=groups,
    )
    if name in PRESET_TITLES:
        base = preset_target(name)
        return LabelledTarget(mixture, groups, base.group_names, base.axes, base.credit)
    return LabelledTarget(mixture, groups, axes=axes and (Axis(**axes[0].model_dump()), Axis(**axes[1].model_dump())))


@lru_cache(maxsize=16)
def _with_table(fit: LabelledTarget, rows: tuple[tuple[float, float, float], ...], *, is_fit: bool) -> LabelledTarget:
    table = np.array(rows)
    samples = Samples(table[:, :2], table[:, 2], fit.mixture)
    return replace(fit, rows=samples) if is_fit else LabelledTarget(samples, axes=fit.axes, rows=samples)


@lru_cache(maxsize=16)
def _picture(rows: tuple[str, ...]) -> LabelledTarget:
    return LabelledTarget(Pixels([list(bytes.fromhex(row)) for row in rows]))


@lru_cache
def _preset_components(name: str) -> tuple[Component, ...]:
    target = preset_target(name)
    return as_components(target.mixture, target.groups)
