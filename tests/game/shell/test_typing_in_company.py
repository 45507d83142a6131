"""Keys belong to an open field, and text arrives as it was typed."""

import pytest

from game.ui.dialog import Dialog
from tests.game.shell.pages import Page, table_of


@pytest.mark.parametrize("opened_by", ["mouse", "keyboard"])
def test_keys_belong_to_the_chat_while_it_is_open(opened_by):
    page = Page(table := table_of("siege", players=2), device="mouse")
    if opened_by == "keyboard":
        page.send("key", name="TAB", down=True)
    page.send("press", key="Chat")
    page.type("please wait\nquite so")
    page.send("press", key="Send")
    page.type("perhaps")
    page.screen.view.ask(Dialog("A friend has played", "Space would dismiss this."))
    page.type(" not\n")
    said = [each.text for each in table.invitations.chat]
    assert (said, table.referee.passed) == (["please wait", "quite so", "perhaps not"], set())


@pytest.mark.parametrize(
    "text",
    [
        "👩\u200d👩\u200d👧 🏳\ufe0f\u200d🌈",
        "می\u200cخواهم",
        "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        "さくら",
        "\U0001fae9",
    ],
)
def test_text_in_any_script_arrives_as_typed(text):
    page = Page(table := table_of("siege", players=2))
    page.send("press", key="Chat")
    page.send("type", key="Message", text=text, next="submit")
    page.send("press", key="Change name")
    page.send("type", key="Name", text=text, next="submit")
    assert (table.invitations.chat[-1].text, table.match.seats[0].name) == (text, text)


def test_text_past_a_fields_limit_is_not_cut_or_sent_without_a_word():
    page = Page(table := table_of("siege", players=2))
    page.send("press", key="Chat")
    page.send("type", key="Message", text="a" * 300, next="submit")
    assert "At most 200 letters" in page.text()
    assert (table.invitations.chat, page.app.surface.spots["Message"].typing.text) == (
        [],
        "a" * 200,
    )


@pytest.mark.parametrize(
    ("name", "shown"),
    [("McKay", "McKay"), ("2", "2 is the number of a seat"), ("am\u200dber", "Somebody else")],
)
def test_a_name_is_shown_as_typed_or_refused_for_a_true_reason(name, shown):
    page = Page(table_of("siege", players=2), device="mouse")
    page.send("press", key="Chat")
    page.send("press", key="Change name")
    page.send("type", key="Name", text=name, next="submit")
    assert shown in page.text()
    assert "Mckay" not in page.text()
