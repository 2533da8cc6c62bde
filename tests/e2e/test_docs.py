"""Every example in the manual is played, in order, at a fresh table for each page."""

import re

import pytest

from scripts import reference
from tests.support.processes import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
LINE = re.compile(r"(GM|Player|Friend): (?:\[(.+?)\]|(/.*?))(?:\s+→.*)?")


def examples(page):
    blocks = re.findall(r"```play\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    return [line for block in blocks for line in block.splitlines() if line]


@pytest.mark.parametrize("page", [each for each in PAGES if examples(each)], ids=lambda p: p.name)
async def test_the_examples_work(table, page):
    seats = {"GM": table.gm, "Player": table.player, "Friend": table.friend}
    for line in examples(page):
        who, button, typed = LINE.fullmatch(line).groups()
        seat = seats[who]
        if button:
            cards = [each for each in table.messages(viewer=seat) if button in each.buttons]
            assert cards, line
            seen = await seat.presses(cards[-1], button)
        else:
            for name, named in seats.items():
                typed = typed.replace(f"@{name}", named.mention)
            seen = await seat.types(typed)
        assert not seen.refused, (line, seen)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"`+[^`]*`+", "", page.read_text(encoding="utf-8"))
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
        assert (page.parent / target).exists(), target


def test_the_command_reference_is_current():
    written = reference.PAGE.read_text(encoding="utf-8")
    assert written == reference.reference(), "run python -m scripts.reference"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
