from hypothesis import given
from hypothesis import strategies as st

from bot.chat import rendering
from bot.chat.markdown import markdown
from bot.model.card import Button, Card, Section
from bot.model.text import bold, clean, code

TEXT = st.builds(lambda part, times: part * times, st.sampled_from("a*🎲"), st.integers(1, 700))
LINES = st.lists(TEXT | TEXT.map(bold), max_size=15)


@given(TEXT, LINES, st.lists(st.builds(Section, TEXT, LINES), max_size=30), TEXT)
def test_no_card_breaks_discords_limits(headline, lines, sections, footer):
    embed = rendering.embed(Card(headline, lines, sections=sections, footer=footer))
    assert len(embed) <= 6000
    assert len(embed.title) <= 256
    assert len(embed.description) <= 4096
    assert len(embed.fields) <= 25
    assert all(0 < len(each.name) <= 256 and 0 < len(each.value) <= 1024 for each in embed.fields)


async def test_no_more_buttons_than_fit():
    buttons = [Button("x" * 200, "test", str(number)) for number in range(40)]
    view = rendering.message(Card("Many", controls=buttons))["view"]
    assert [len(button.label) for button in view.children] == [80] * 25


def test_only_our_own_marks_format():
    assert markdown(bold("**x_\\")) == r"**\*\*x\_\\**"
    assert markdown("[a](http://b.example) <@1>") == r"\[a\](http\://b.example) \<\@1\>"
    assert markdown("- 1. # x") == r"\- 1\. \# x"
    assert markdown(code("a`b")) == "`aˋb`"
    assert markdown(clean(bold("typed"))) == "typed"


def test_a_title_has_no_backslash_that_it_does_not_need():
    embed = rendering.embed(Card("+2d6 on **x", sections=[Section("#1 Vault", ["# x"])]))
    assert embed.title == r"+2d6 on \*\*x"
    assert (embed.fields[0].name, embed.fields[0].value) == ("#1 Vault", r"\# x")
