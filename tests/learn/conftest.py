import pytest

from tests import tab
from tools.courses.files import pack_courses


@pytest.fixture(autouse=True)
def courses(monkeypatch):
    monkeypatch.setitem(tab.ASSETS, "courses", pack_courses())
