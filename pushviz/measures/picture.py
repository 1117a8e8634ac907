"""A PNG or JPEG as a target: the more ink a part has, the more likely."""

import io
import struct
import warnings
from typing import Literal, NamedTuple

import numpy as np
from PIL import ExifTags, Image, ImageOps

from pushviz.arrays import whole_number
from pushviz.errors import InputError
from pushviz.measures.pixels import Pixels

MAX_PIXELS = 25_000_000  # a phone's 24-megapixel photograph fits
GRID = 128  # pixels along the longer edge, so that a picture fits in a scenario file
DECODED = 8 * GRID  # the longer edge of a decoded picture, at which a pen's line still differs from the paper
JPEG_NOISE = 4  # levels, of 255. A pixel this close to the background is blank
MAX_PAPER_NOISE = 25  # the standard deviation of paper's levels. A picture that varies more has no paper
BORDER = 0.05  # of each edge

Ink = Literal["dark", "light"]


class Paper(NamedTuple):
    level: int  # the grey, from 0 for black to 255 for white, at which the ink starts
    ink: Ink


def read_picture(data: bytes, background: int | Literal["auto"] = 255, ink: Ink | None = None) -> Pixels:
    """The ink in a PNG or JPEG file's contents, on a grid of at most 128 × 128. Transparent parts are blank.

    `background` is the paper's grey, from 0 for black to 255 for white, or "auto" to find it. `ink` is "dark" or
    "light". Without it, "auto" finds that too, and otherwise the ink is dark unless the background is.
    """
    if not isinstance(data, bytes):
        raise InputError(f"data must be a PNG or JPEG file's bytes, not {type(data).__name__}.")
    if ink not in ("dark", "light", None):
        raise InputError(f"ink must be 'dark' or 'light', not {ink!r}.")
    if background == "auto":
        image = decode(data)
        return density(image, find_paper(image, ink))
    if isinstance(background, str) or (level := whole_number(background, "background")) > 255:
        raise InputError(f"background must be 'auto' or a grey from 0 to 255, not {background!r}.")
    return density(decode(data, longest=None), Paper(level, ink or ("dark" if level > 127 else "light")))


def decode(data: bytes, longest: int | None = DECODED) -> Image.Image:
    """Upright, in 8-bit grey with opacity, and with no edge longer than `longest`."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of large pictures and odd tags
            image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG"])
            if image.width * image.height > MAX_PIXELS:  # only the header has been read so far
                raise Image.DecompressionBombError
            image.draft(None, (4 * GRID, 4 * GRID))  # a JPEG is then decoded at a fraction of its size
            grey, orientation = _in_grey(image, data), _orientation(image)
    except Image.DecompressionBombError:
        raise InputError(
            f"The picture has more than {MAX_PIXELS // 10**6} million pixels. Save a smaller copy."
        ) from None
    except Image.UnidentifiedImageError:
        raise InputError("This file is not a PNG or JPEG picture. Save it as one of those.") from None
    except (OSError, SyntaxError, ValueError):  # Pillow's three ways to report a damaged file
        raise InputError("The picture is damaged or cut short. Save it again.") from None
    if longest:
        grey.thumbnail((longest, longest), Image.Resampling.BOX, reducing_gap=None)
    grey.info.clear()  # Pillow writes the other tags out again, and fails on one of the wrong type
    grey.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(grey, in_place=True)
    return grey


def find_paper(image: Image.Image, ink: Ink | None = None) -> Paper:
    """The paper is the commonest grey, or the border's if that differs. Its level is set past its grain and shadows."""
    pixels = np.asarray(image)
    greys, is_opaque = pixels[..., 0].astype(float), pixels[..., 1] >= pixels[..., 1].max() / 2
    is_border = np.ones(greys.shape, bool)
    rows, columns = np.ceil(BORDER * np.array(greys.shape)).astype(int)
    is_border[rows:-rows, columns:-columns] = False
    if is_opaque[is_border].mean() < 0.5:  # the paper is transparent
        return _plain(ink or ("light" if np.quantile(greys[is_opaque], 0.01) > 127 else "dark"))
    level, noise = _median_and_deviation(greys[is_opaque])
    border_level, border_noise = _median_and_deviation(greys[is_opaque & is_border])
    if abs(border_level - level) > 3 * noise + JPEG_NOISE or noise > MAX_PAPER_NOISE:  # the ink covers much of the page
        level, noise = border_level, border_noise
    if noise > MAX_PAPER_NOISE:
        return _plain(ink or "dark")
    contrast = greys[is_opaque] - level
    ink = ink or ("light" if (contrast**3).sum() > 0 else "dark")
    towards_ink = 1 if ink == "light" else -1
    margin = min(3 * noise, (towards_ink * contrast).max() / 2)
    return Paper(round(level + towards_ink * margin), ink)


def density(image: Image.Image, paper: Paper) -> Pixels:
    """In proportion to how far each pixel's grey lies past the paper's level."""
    page = Image.new("L", image.size, paper.level)
    page.paste(image.getchannel("L"), mask=image.getchannel("A"))
    contrasts = (np.arange(256) - paper.level) * (1 if paper.ink == "light" else -1)
    ink = page.point(np.where(contrasts > JPEG_NOISE, contrasts, 0).tolist()).convert("F")
    ink.thumbnail((GRID, GRID), Image.Resampling.BOX, reducing_gap=None)
    amounts = np.asarray(ink)
    if not amounts.any():
        raise InputError(
            f"The picture is blank: no part of it is {paper.ink}er than the background, grey {paper.level} of 255. "
            "Change the background or the ink, or use another picture."
        )
    return Pixels(np.round(255 * amounts / amounts.max()))


def _plain(ink: Ink) -> Paper:
    return Paper(255 if ink == "dark" else 0, ink)


def _median_and_deviation(greys: np.ndarray) -> tuple[float, float]:
    """The standard deviation is estimated from the median deviation, which the ink does not affect."""
    median = float(np.median(greys))
    return median, 1.48 * float(np.median(np.abs(greys - median)))


def _in_grey(image: Image.Image, data: bytes) -> Image.Image:
    clear = image.info.get("transparency")
    if image.mode == "I;16":  # Pillow's own conversion would clip these levels, not scale them
        levels = np.asarray(image)
        return Image.fromarray(np.dstack([(levels >> 8).astype(np.uint8), np.uint8(255) * (levels != clear)]))
    if image.mode == "L" and clear is not None and clear <= (white := 2 ** data[24] - 1):  # the PNG's bit depth
        image.info["transparency"] = clear * 255 // white  # Pillow scales the pixels to 8 bits, but not this level
    return (image.convert("RGBA") if image.has_transparency_data else image).convert("LA")


def _orientation(image: Image.Image) -> int:
    """As the camera recorded it. 1 is upright."""
    try:
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    except (SyntaxError, struct.error):
        return 1
    return int(orientation) if orientation in range(1, 9) else 1
