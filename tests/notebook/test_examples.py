import nbformat
import pytest
from nbclient import NotebookClient

from tests.harness import ROOT

PLOTLY = "application/vnd.plotly.v1+json"


@pytest.mark.exhaustive
@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.ipynb")), ids=lambda path: path.stem)
def test_an_example_is_stored_without_outputs_and_runs_cleanly(path):
    notebook = nbformat.read(path, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in cells)
    NotebookClient(notebook, timeout=300).execute()
    outputs = [output for cell in cells for output in cell.outputs]
    print(*(output.text for output in outputs if "text" in output))
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    assert sum(PLOTLY in output.get("data", {}) for output in outputs) == sum(
        "pv.plot(" in cell.source for cell in cells
    )
