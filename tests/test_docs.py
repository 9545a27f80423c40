import re

import pytest

from tools.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_and_source_path_leads_somewhere(page):
    text = page.read_text("utf-8")
    links = [page.parent / target for target in re.findall(r"\]\(([^):#]+)(?:#[^)]*)?\)", text)]
    paths = [ROOT / path for path in re.findall(r"`((?:app|tools|tests)/[a-z_/.]+)`", text)]
    assert [str(target) for target in links + paths if not target.exists()] == []
