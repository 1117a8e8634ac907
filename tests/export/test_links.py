"""Links on the command line, and the passwords in them."""

import pytest

import pushviz as pv
from pushviz.cli import main
from pushviz.cli.inputs import app_url
from pushviz.export.address import shareable

PINNED = "pins=eJyLrlZKy0wvLUotVrKKjlYqKMpPyknNVYqNrY0FAIiJCck"  # [{"figures": [["problem"]]}]
GUARDED = "https://ada:s3%40cr@t@example.org/class/"


@pytest.mark.parametrize("command", ["export", "site"])
@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("target=picture&omitted=picture", "lacks its picture"),
        ("omitted=pins", "lacks its pins"),
        ("target=custom&components=eJyLrlYq", "components: it is damaged"),
        ("n=0", "at least 1"),
        ("v=2", "format version"),
    ],
)
def test_a_link_that_lacks_a_part_is_refused(command, query, cause, tmp_path, capsys):
    assert main([command, f"https://example.org/?{query}", "--out", str(tmp_path / "deck.html")]) == 1
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("arguments", [[f"{GUARDED}?{PINNED}&fbclid=1"], [f"?{PINNED}", "--app-url", GUARDED]])
def test_a_deck_carries_no_password(arguments, tmp_path):
    assert main(["export", *arguments, "--out", str(tmp_path / "deck.html")]) == 0
    deck = (tmp_path / "deck.html").read_text("utf-8")
    assert "https://example.org/class/?v=1" in deck
    assert "ada:" not in deck


def test_no_other_address_carries_one():
    assert shareable(GUARDED) == app_url(GUARDED) == "https://example.org/class/"
    assert shareable("https://example.org/user/ada@uni.edu/") == "https://example.org/user/ada@uni.edu/"
    for board in (pv.show(f"{GUARDED}?n=2"), pv.show(n=2, app_url=GUARDED)):
        assert board.link == "https://example.org/class/?v=1&n=2"
        assert "ada:" not in str(board.get_state())
