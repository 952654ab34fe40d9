import os

import pytest

from tests.website import serving


@pytest.fixture(scope="module")
def website(tmp_path_factory):
    if not (pyodide := os.environ.get("W2V_PYODIDE")):
        pytest.skip("set W2V_PYODIDE to a Pyodide folder; needs the extras")
    with serving(tmp_path_factory.mktemp("www"), pyodide) as website:
        yield website
