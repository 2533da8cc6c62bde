"""The public names of `rules` are those on its page of the manual, whose examples run."""

import doctest
import re
from importlib import import_module

from tests.support.processes import ROOT

PAGE = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")


def test_the_examples_run():
    examples = "".join(re.findall(r"```pycon\n(.*?)```", PAGE, re.DOTALL))
    parsed = doctest.DocTestParser().get_doctest(examples, {}, "rules.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(parsed)
    assert (failed, attempted) == (0, PAGE.count(">>> "))


def test_the_page_names_what_is_public_and_no_more():
    prose = re.sub(r"```.*?```", "", PAGE, flags=re.DOTALL)
    for section in prose.split("\n## ")[1:]:
        heading, _, text = section.partition("\n")
        module = import_module("rules" if heading == "Dice" else heading.strip("`"))
        assert set(re.findall(r"`(\w+)`", text)) == set(module.__all__), heading
