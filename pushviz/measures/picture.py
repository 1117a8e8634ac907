"""A PNG or JPEG as a target: the darker a part is, the more likely."""

import io
import warnings

import numpy as np
from PIL import Image, ImageOps

from pushviz.errors import InputError
from pushviz.measures.pixels import Pixels

MAX_PIXELS = 25_000_000  # a phone's 24-megapixel photograph fits
GRID = 128  # pixels along the longer edge, so that a picture fits in a scenario file
PAPER = 4  # darkness up to this, of 255, is a JPEG's noise on white, and counts as blank

TOO_LARGE = f"The picture has more than {MAX_PIXELS // 10**6} million pixels. Save a smaller copy."


def read_picture(data: bytes) -> Pixels:
    """The darkness of a PNG or JPEG file's contents, on a grid of at most 128 × 128. Transparent parts are white."""
    if not isinstance(data, bytes):
        raise InputError(f"data must be a PNG or JPEG file's bytes, not {type(data).__name__}.")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG"])
        if image.width * image.height > MAX_PIXELS:  # only the header has been read so far
            raise Image.DecompressionBombError
        image.draft(None, (4 * GRID, 4 * GRID))  # a JPEG is then decoded at a fraction of its size
        grey = _on_white(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise InputError(TOO_LARGE) from None
    except Image.UnidentifiedImageError:
        raise InputError("This file is not a PNG or JPEG picture. Save it as one of those.") from None
    except (OSError, SyntaxError, ValueError):  # Pillow's three ways to report a damaged file
        raise InputError("The picture is damaged or cut short. Save it again.") from None
    ink = grey.point(lambda level: 255 - level if 255 - level > PAPER else 0).convert("F")
    ink.thumbnail((GRID, GRID), Image.Resampling.BOX, reducing_gap=None)
    darkness = np.asarray(ink)
    if not darkness.any():
        raise InputError("The picture is blank: all of it is white or transparent. Use one with dark parts.")
    return Pixels(np.round(255 * darkness / darkness.max()))


def _on_white(image: Image.Image) -> Image.Image:
    """In 8-bit grey, as it looks on a white page."""
    if image.mode == "I;16":  # Pillow's own conversion would clip these levels, not scale them
        levels = np.asarray(image)
        is_clear = levels == image.info.get("transparency", -1)
        return Image.fromarray(np.where(is_clear, 255, levels >> 8).astype(np.uint8))
    grey, page = image.convert("RGBA").convert("LA"), Image.new("L", image.size, 255)
    page.paste(grey.getchannel("L"), mask=grey.getchannel("A"))
    return page
