import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

import pushviz as pv


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def dark_corner(mode="L", paper="white", ink="black"):
    """400 × 200, with the top left quarter dark."""
    image = Image.new(mode, (400, 200), paper)
    image.paste(ink, (0, 0, 200, 100))
    return image


def claiming(width, height):
    """A PNG whose header gives this size, though its data is that of a small one."""
    data = saved(dark_corner())
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    "data",
    [
        *(saved(dark_corner().convert(mode)) for mode in ["1", "L", "P", "RGB"]),
        *(saved(dark_corner().convert(mode), "JPEG") for mode in ["RGB", "CMYK"]),
        saved(dark_corner("RGBA", (0, 0, 0, 0), "navy")),
        saved(Image.fromarray(np.where(np.asarray(dark_corner()), 65535, 9000).astype(np.uint16))),
    ],
    ids=["1", "L", "P", "RGB", "JPEG", "CMYK", "transparent", "16-bit"],
)
def test_samples_fall_on_the_dark_part(data):
    target = pv.read_picture(data)
    assert target.darkness.shape == (64, 128)
    assert target.sample(20_000).mean(axis=0) == pytest.approx([-1.5, 0.75], abs=0.03)


def test_a_photograph_is_turned_as_its_camera_says():
    exif = Image.Exif()
    exif[274] = 6  # a quarter turn clockwise
    assert pv.read_picture(saved(dark_corner(), "JPEG", exif=exif)).mean == pytest.approx([0.75, 1.5], abs=0.03)


def test_probability_follows_darkness():
    target = pv.read_picture(saved(Image.fromarray(np.array([[0, 170]], dtype=np.uint8))))
    assert np.mean(target.sample(20_000)[:, 0] < 0) == pytest.approx(0.75, abs=0.01)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (claiming(5001, 5000), "25 million"),
        (claiming(10**5, 10**5), "25 million"),
        (saved(dark_corner())[:100], "damaged"),
        (saved(dark_corner(), "GIF"), "not a PNG or JPEG"),
        (b"", "not a PNG or JPEG"),
        (saved(Image.new("L", (9, 9), "white")), "blank"),
        ("logo.png", "bytes"),
    ],
    ids=["large", "huge", "cut", "GIF", "empty", "blank", "name"],
)
def test_bad_pictures_are_named(data, cause):
    with pytest.raises(pv.InputError, match=cause):
        pv.read_picture(data)


def drawing(paper, ink, noise=0, shadow=0):
    """A line on a page, and where on the grid of 128 × 128 it is."""
    levels = paper + np.linspace(-shadow, shadow, 512) + np.random.default_rng(0).normal(0, noise, (512, 512))
    levels[200:208, 100:400] = ink
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8)), np.s_[50:52, 25:100]


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize(
    "page",
    [(255, 0), (245, 30), (200, 30, 3), (190, 60, 5, 25), (110, 10, 3), (230, 190, 2), (0, 255), (60, 230, 4, 9)],
)
@pytest.mark.slow
def test_the_paper_is_found_and_the_mass_is_on_the_ink(page, kind):
    image, line = drawing(*page)
    darkness = pv.read_picture(saved(image, kind), background="auto").darkness
    assert darkness[line].sum() > 0.95 * darkness.sum()


def test_the_background_is_white_unless_it_is_given():
    image, line = drawing(200, 30)
    darkness = pv.read_picture(saved(image)).darkness
    assert darkness[line].sum() / darkness.sum() == pytest.approx(225 * 150 / (225 * 150 + 55 * 16234), rel=0.02)
    assert np.count_nonzero(pv.read_picture(saved(image), background=200).darkness) == 150
    assert np.count_nonzero(pv.read_picture(saved(image), background=30).darkness) == 128**2 - 150
    with pytest.raises(pv.InputError, match="no part of it is lighter"):
        pv.read_picture(saved(image), background="auto", ink="light")


@pytest.mark.parametrize("ink", ["white", "black", "yellow"])
def test_any_ink_on_a_transparent_page_is_found(ink):
    target = pv.read_picture(saved(dark_corner("RGBA", (0, 0, 0, 0), ink)), background="auto")
    assert target.mean == pytest.approx([-1.5, 0.75])


def test_ink_may_cover_most_of_the_page():
    levels = np.pad(np.zeros((100, 100), np.uint8), 10, constant_values=240)
    assert np.count_nonzero(pv.read_picture(saved(Image.fromarray(levels)), background="auto").darkness) == 100**2


@pytest.mark.parametrize(("tag", "kind"), [(271, 3), (282, 2), (296, 2), (306, 5), (34665, 2)])
def test_a_tag_of_the_wrong_type_does_not_stop_the_turn(tag, kind):
    entries = sorted([struct.pack(">HHIHH", 274, 3, 1, 6, 0), struct.pack(">HHI4s", tag, kind, 1, b"\0\0\0\x08")])
    exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x02" + b"".join(entries) + bytes(4)
    assert pv.read_picture(saved(dark_corner(), "JPEG", exif=exif)).mean == pytest.approx([0.75, 1.5], abs=0.03)


@pytest.mark.parametrize(("depth", "row"), [(2, b"\x10"), (4, b"\x01"), (8, b"\0\x01"), (16, b"\0\0\0\x01")])
def test_the_transparent_level_is_blank_at_any_depth(depth, row):
    chunks = [
        b"IHDR" + struct.pack(">IIB4x", 2, 1, depth),
        b"tRNS\0\x01",
        b"IDAT" + zlib.compress(b"\0" + row),
        b"IEND",
    ]
    data = b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    assert pv.read_picture(b"\x89PNG\r\n\x1a\n" + data).darkness.tolist() == [[255, 0]]


@pytest.mark.parametrize("options", [{"background": 256}, {"background": "white"}, {"background": -1}, {"ink": "red"}])
def test_bad_options_are_named(options):
    with pytest.raises(pv.InputError, match=next(iter(options))):
        pv.read_picture(saved(dark_corner()), **options)
