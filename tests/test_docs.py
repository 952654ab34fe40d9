import re
from pathlib import Path

import pytest

import w2v_core
from w2v_core import classroom

ROOT = Path(__file__).parents[1]


def test_the_reference_has_every_public_name_and_command():
    code = " ".join(re.findall(r"`[^`\n]+`", (ROOT / "docs/api.md").read_text("utf-8")))
    commands = re.findall(r"^w2v-\w+", (ROOT / "pyproject.toml").read_text("utf-8"), re.MULTILINE)
    names = [*w2v_core.__all__, *classroom.__all__, *commands]
    assert [name for name in names if not re.search(rf"\b{name}\b", code)] == []


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
