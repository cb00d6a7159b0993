"""Titles, tables and texts as a phone gets them."""

import pytest

from pantheon_desktop.exchange.wiki.prose import table
from pantheon_desktop.exchange.wiki.texts import page_text
from pantheon_desktop.markup.boilerplate import Boilerplate
from pantheon_desktop.markup.secrets import without_secrets
from pantheon_desktop.model.text import spaced


@pytest.mark.parametrize(("about", "stacks"), [("Eel", False), ("Eel and leek under a crust. " * 4, True)])
def test_three_columns_stack_only_if_they_are_wordy(about, stacks):
    assert ("stacks" in table(["Dish", "About", "Price"], [["Pie", about, "2"]])) == stacks


@pytest.mark.parametrize(
    ("name", "words"),
    [("GreyHeronSmall", "Grey Heron Small"), ("old_mill", "old mill"), ("MacAdam", "MacAdam")],
)
def test_a_files_name_reads_as_words(name, words):
    assert spaced(name) == words


def test_hidden_tags_and_code_leave_no_marks():
    text = without_secrets("tags: %%#Idea%%\n\nType `<!-- this -->` to hide it.")
    assert page_text(text, Boilerplate()).words == "Type to hide it."
