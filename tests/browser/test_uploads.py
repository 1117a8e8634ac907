"""This test fills the server's budget for uploads, which is made small for the purpose."""

import sys

import pytest
from playwright.sync_api import expect

from tests.harness import Server

WITH_SMALL_BUDGET = """
from pushviz.cli import main
from pushviz.ui import upload_store

upload_store.UPLOADS = upload_store.UploadStore(max_bytes=400_000)
main(["--no-browser", "--port={port}"])
"""


def upload(app, name):
    """The file has 100 kB, and takes about 330 kB with what is read from it."""
    rows = "".join(f"{k},{k * k % 97},{'words' * 19}\n" for k in range(1000))
    file = {"name": name, "mimeType": "text/csv", "buffer": f"a,b,note\n{rows}".encode()}
    app.page.locator(".st-key-form input[type=file]").set_input_files(file)
    expect(app.page.get_by_role("button", name="Use this table")).to_be_visible()


@pytest.mark.exhaustive
def test_a_file_that_made_room_for_another_is_asked_for_again_and_its_choices_return(visit):
    with Server([sys.executable, "-c", WITH_SMALL_BUDGET]) as server:
        first, second = visit("data?n=4", url=server.url), visit("data?n=4", url=server.url)
        upload(first, "first.csv")
        upload(second, "second.csv")
        first.page.get_by_text("Standardise the columns").click()
        expect(first.page.get_by_text("Upload the file again")).to_be_visible()
        first.screenshot("upload-dropped")
        upload(first, "first.csv")
        expect(first.page.get_by_label("Standardise the columns", exact=True)).not_to_be_checked()
        first.press("Use this table").page.wait_for_url("**target=data**")
        for app in (first, second):
            app.page.goto("about:blank")
        assert "Traceback" not in server.log
