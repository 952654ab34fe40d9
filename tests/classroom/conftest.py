import os

import pytest

from tests.lab import CHROMIUM, running_lab


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab
