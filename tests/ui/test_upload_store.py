from types import SimpleNamespace

import pytest
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.uploaded_file_manager import UploadedFileRec
from streamlit.testing.v1 import AppTest

from pushviz.ui import form_state, internals
from pushviz.ui.upload_store import UploadStore


@pytest.fixture
def store(monkeypatch):
    monkeypatch.setattr(form_state, "UPLOADS", store := UploadStore(max_bytes=1000))
    return store


def test_the_value_that_was_used_longest_ago_makes_room(store):
    for session in "abc":
        store.put(session, "file", session, size=400)
        store.get("a", "file")
    assert [store.get(session, "file") for session in "abc"] == ["a", None, "c"]


def test_streamlit_keeps_no_content_and_what_it_removes_is_freed(store, monkeypatch):
    manager = MemoryUploadedFileManager("/upload")
    monkeypatch.setattr(internals.runtime, "get_instance", lambda: SimpleNamespace(uploaded_file_mgr=manager))
    internals.divert_uploads(store)
    files = [("a", "1"), ("a", "2"), ("b", "3")]
    for session, file_id in files:
        manager.add_file(session_id=session, file=UploadedFileRec(file_id, "t.csv", "text/csv", b"1,2"))
    assert [(file.name, file.data) for file in manager.get_files("a", ["1"])] == [("t.csv", b"")]
    manager.remove_file(session_id="a", file_id="1")
    assert [store.get(*file) for file in files] == [None, b"1,2", b"1,2"]
    manager.remove_session_files("a")
    assert [store.get(*file) for file in files] == [None, None, b"1,2"]


def form():
    import streamlit as st

    from pushviz.ui.form_state import Input, cached, note_upload

    note_upload(upload := st.session_state["upload"], "target")
    if given := Input.of(upload, ""):
        st.text(cached("table", given.version, lambda: given.content.decode() * 3))


@pytest.mark.slow
def test_a_form_frees_its_file_and_says_when_the_server_has_dropped_it(store, monkeypatch):
    monkeypatch.setattr(form_state, "session_id", lambda: "a")
    app = AppTest.from_function(form, default_timeout=60)

    def show(file_id):
        app.session_state["upload"] = file_id and SimpleNamespace(file_id=file_id, name="t.csv")
        return app.run()

    store.put("a", "1", b"x" * 100, size=100)
    assert show("1").text[0].value == "x" * 300
    show(None)
    assert (store.get("a", "1"), store.get("a", "table")) == (None, None)
    store.put("a", "2", b"y" * 100, size=100)
    show("2")
    store.put("b", "3", b"z" * 700, size=700)  # It fits beside the file, but not beside what was read from it too.
    assert "Upload the file again" in show("2").warning[0].value
