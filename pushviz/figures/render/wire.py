"""Pictures as JSON for the browser. Arrays travel as base64, centred before they are narrowed to float32."""

import base64
import hashlib
from dataclasses import fields
from typing import Any

import numpy as np
import orjson

from pushviz.arrays import Floats
from pushviz.figures.model.pictures import Chart, Json, Mark, Picture, Plane, Scene, SceneMap, TextTable

KINDS = {Scene: "scene", Chart: "chart", TextTable: "table"}
NUMPY = orjson.OPT_SERIALIZE_NUMPY


def to_wire(picture: Picture) -> Json:
    """Plain data, with a digest by which the browser knows a picture that it has already."""
    wire = _fields(picture) | {"kind": KINDS[type(picture)]}
    if isinstance(picture, Scene):
        wire["planes"] = [_plane(plane) for plane in picture.planes]
        wire["map"] = picture.map and _map(picture.map)
        wire["key"] = [_fields(entry) for entry in picture.key]
    elif isinstance(picture, Chart):
        wire |= {"x": _fields(picture.x), "y": _fields(picture.y), "series": [_fields(one) for one in picture.series]}
    return wire | {"digest": hashlib.blake2b(orjson.dumps(wire, option=NUMPY), digest_size=10).hexdigest()}


def encode(picture: Picture) -> tuple[str, str]:
    """The digest, and the picture as JSON."""
    wire = to_wire(picture)
    return wire["digest"], orjson.dumps(wire, option=NUMPY).decode()


def _plane(plane: Plane) -> Json:
    origin = np.add(plane.window[:2], plane.window[2:]) / 2
    marks = [_mark(mark, origin) for mark in plane.marks]
    return _fields(plane) | {"origin": origin.tolist(), "marks": marks, "bar": plane.bar and _fields(plane.bar)}


def _mark(mark: Mark, origin: Floats) -> Json:
    arrays = {name: _packed(value) for name, value in _fields(mark).items() if isinstance(value, np.ndarray)}
    return _fields(mark) | arrays | {"xy": _packed(mark.xy - origin)}


def _map(link: SceneMap) -> Json:
    facts = [(label, _packed(values), style) for label, values, style in link.facts]
    return _fields(link) | {"anchors": _packed(link.anchors), "facts": facts, "arrows": list(link.arrows)}


def _packed(array: np.ndarray) -> Json:
    if array.dtype == np.uint8:
        return {"uint8": base64.b64encode(array.tobytes()).decode(), "shape": array.shape}
    return {"float32": base64.b64encode(array.astype("<f4").tobytes()).decode()}


def _fields(record: Any) -> Json:
    return {field.name: getattr(record, field.name) for field in fields(record)}
