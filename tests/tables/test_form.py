import io
import os
from functools import partial

import numpy as np
import openpyxl
import pytest
from PIL import Image
from streamlit.testing.v1 import AppTest

from pushviz.errors import InputError
from pushviz.ui import form_state
from pushviz.ui.upload_store import UploadStore

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def own_store(monkeypatch):
    """Every AppTest has the same session id, so each test needs a store of its own."""
    monkeypatch.setattr(form_state, "UPLOADS", UploadStore())


def script():
    import streamlit as st

    from pushviz.ui.form_state import Input
    from pushviz.ui.table_form import choose_points

    content = st.session_state["content"]
    st.session_state["points"] = choose_points(Input(content, str(hash(content))), "target")


def form(content):
    return edited(AppTest.from_function(script, default_timeout=60), content)


def edited(app, content):
    app.session_state["content"] = content
    return app.run()


def control(widgets, option):
    return next(widget for widget in widgets if widget.key.startswith(option))


def points(app):
    assert not app.exception
    return app.session_state["points"].xy.tolist()


def test_the_form_shows_the_rows_as_read_and_what_was_left_out():
    app = form(b"Survey\n,a,b\n0,1.5,7\n1,NA,8\n2,3.5,2\n")
    assert points(app) == [[1.5, 7], [3.5, 2]]
    assert app.dataframe[0].value["2. a"].to_dict() == {3: "1.5", 4: "NA", 5: "3.5"}
    assert "above the table (line 1). Skipped 1 row with a missing value (line 4)." in app.text[0].value
    before = app.session_state["points"]
    assert app.run().session_state["points"] is before


def test_the_header_can_be_corrected():
    app = form(b"10,20\n1.5,7\n3.5,2\n")
    assert len(points(app)) == 3
    control(app.number_input, "header").set_value(1).run()
    assert points(app) == [[1.5, 7], [3.5, 2]]
    assert app.session_state["points"].names == ("10", "20")


def test_a_refusal_leaves_the_controls_and_the_choices():
    app = form(b"a,b,c\n1.5,7,3\n3.5,2,4\n")
    app.selectbox[1].set_value("c").run()
    control(app.selectbox, "separator").set_value("tab").run()
    assert app.session_state["points"] is None
    assert "separator" in app.error[0].value
    control(app.selectbox, "separator").set_value("comma").run()
    assert points(app) == [[1.5, 3], [3.5, 4]]


def test_a_sheet_can_be_chosen(in_worker):
    book = openpyxl.Workbook()
    for sheet, last in [(book.active, 4), (book.create_sheet("Second"), 9.5)]:
        for row in [["x", "y"], [1, 2], [3, last]]:
            sheet.append(row)
    book.save(file := io.BytesIO())
    app = form(file.getvalue())
    assert points(app) == [[1, 2], [3, 4]]
    assert in_worker == ["sheet_names", "read_table"]  # which takes one at a time, for all visitors
    control(app.selectbox, "sheet").set_value("Second").run()
    assert points(app) == [[1, 2], [3, 9.5]]
    assert app.dataframe[0].value["2. y"].tolist() == ["2", "9.5"]


def test_a_damaged_workbook_gets_one_message():
    app = form(b"PK\x03\x04 cut short")
    assert not app.exception
    assert ["not a readable workbook" in error.value for error in app.error] == [True]


def test_columns_with_one_name_are_told_apart():
    app = form(b"time,value,value\n0.5,10,7\n1.5,30,8\n")
    assert (app.selectbox[1].value, points(app)) == ("2. value", [[0.5, 10], [1.5, 30]])
    assert points(app.selectbox[1].select("3. value").run()) == [[0.5, 7], [1.5, 8]]
    assert points(form(b"value,value,other\n0.5,10,7\n1.5,30,8\n")) == [[0.5, 10], [1.5, 30]]


def test_the_chosen_columns_outlast_an_edit():
    app = form(b"a,b,c\n1.5,7,3\n3.5,2,4\n")
    app.selectbox[1].select("c").run()
    assert points(edited(app, b"a,b,c\n1.5,7,3\n3.5,2,9\n")) == [[1.5, 3], [3.5, 9]]
    assert points(edited(app, b"a,b,depth\n1.5,7,3\n3.5,2,9\n")) == [[1.5, 3], [3.5, 9]]
    assert points(edited(app, b"a,b,new,c\n1.5,7,0,3\n3.5,2,1,9\n")) == [[1.5, 3], [3.5, 9]]


@pytest.mark.parametrize(
    ("content", "button", "expected"),
    [
        (b"x,y\n1,5\n2,-999\n3,4\n", 0, [[1, 5], [3, 4]]),
        (b"x,y\n1,5\n2,-999\n3,4\n", 1, [[1, 5], [2, -999], [3, 4]]),
        (b"x,y\n1,5\n2,6\n\nx,y\n3,4\n4,8\n", 1, [[3, 4], [4, 8]]),
        (b"x,y\n1,5\n2,oops\n3,4\n", 1, [[1, 5], [3, 4]]),
        (b"x;y\n1,234;5\n2,500;4\n", 1, [[1.234, 5], [2.5, 4]]),
    ],
)
def test_each_answer_to_a_question_is_one_click(content, button, expected):
    app = form(content)
    assert app.session_state["points"] is None
    assert points(app.button[button].click().run()) == expected


def test_a_new_table_with_the_same_header_does_not_inherit_the_decimal_mark():
    first = b"x;y\n1.234;5\n2.500;4\n"
    app = form(first)
    assert points(app.button[1].click().run()) == [[1234, 5], [2500, 4]]
    assert points(edited(app, b"x;y\n1.125;0.5\n2.750;4\n")) == [[1.125, 0.5], [2.75, 4]]
    assert points(edited(app, first)) == [[1234, 5], [2500, 4]]


def test_a_new_table_inherits_no_way_of_reading():
    app = form(b"x,y\n1,5\n2,-999\n3,4\n4,7\n")
    app.button[0].click().run()
    control(app.number_input, "header").set_value(2)
    control(app.selectbox, "separator").set_value("comma")
    for box in app.checkbox:
        box.check()
    app.run()
    edited(app, b"x,y\n-1001,5\n-999,6\n-998,4\n")
    assert points(app) == [[-1001, 5], [-999, 6], [-998, 4]]
    assert not any(box.value for box in app.checkbox)


@pytest.mark.parametrize(("first", "second"), [(b"", b""), (b"x,y,count\n", b"x,y,age\n")])
def test_another_tables_third_column_does_not_become_the_masses(first, second):
    app = form(first + b"1.5,7,3\n3.5,2,4\n")
    app.selectbox[2].select_index(3).run()
    assert app.session_state["points"].masses.tolist() == [3, 4]
    assert edited(app, second + b"2.5,1,30\n4.5,8,50\n").session_state["points"].masses.tolist() == [1, 1]


def test_the_form_asks_whether_a_second_line_of_words_is_units():
    app = form(b"Height,Age\nfeet,years\n5.5,30\n6.1,41\n")
    assert app.button[0].click().run().session_state["points"].names == ("Height (feet)", "Age (years)")


def picture_script(content):
    import streamlit as st

    from pushviz.ui.form_state import Input
    from pushviz.ui.picture_form import choose_density

    st.session_state["pixels"] = choose_density(Input(content, "one"))


@pytest.fixture
def in_worker(monkeypatch):
    """The names of the functions that the forms hand to their worker."""
    names, submit = [], form_state.UPLOAD_READER.submit
    monkeypatch.setattr(
        form_state.UPLOAD_READER, "submit", lambda work: names.append(work.func.__name__) or submit(work)
    )
    return names


def test_a_large_table_is_read_outside_the_server_and_its_questions_keep_their_answers(in_worker):
    rows = [[k + 0.5, k % 977] for k in range(60_000)]
    app = form(b"x,y\n0.25,-999\n" + "".join(f"{x},{y}\n" for x, y in rows).encode())
    assert (app.session_state["points"], in_worker) == (None, ["read_table", "points_from", "first_lines"])
    assert points(app.button[0].click().run()) == rows


def test_a_reader_that_dies_gives_a_message_and_is_replaced():
    with pytest.raises(InputError, match="stopped unexpectedly"):
        form_state.in_worker(partial(os._exit, 1))
    assert form_state.in_worker(os.getpid) != os.getpid()


def test_a_picture_is_decoded_once_and_its_paper_and_ink_can_be_changed(in_worker):
    Image.fromarray(np.pad(np.array([[250, 10]], np.uint8), 3, constant_values=60)).save(file := io.BytesIO(), "PNG")
    app = AppTest.from_function(picture_script, args=(file.getvalue(),), default_timeout=60).run()

    def inked():
        return np.argwhere(app.session_state["pixels"].darkness).tolist()

    assert (app.radio[0].value, app.slider[0].value, inked()) == ("light", 60, [[3, 3]])
    app.radio[0].set_value("dark").run()
    assert inked() == [[3, 4]]
    app.slider[0].set_value(200).run()
    assert (len(inked()), in_worker) == (7 * 8 - 1, ["decode"])
