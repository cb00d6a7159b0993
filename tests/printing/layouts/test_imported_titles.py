import pytest
from hypothesis import given
from hypothesis import strategies as st

from pantheon_desktop.printing.layouts.imported_fields import titled_fields


def title_of(key):
    [(title, _)] = titled_fields({key: "Some"})
    return title


@pytest.mark.parametrize(
    "title", ["Shop Type", "End Date", "Place Of Birth", "Favourite Weapon", "Guild 2 Rank"]
)
def test_common_words_that_were_typed_as_one_are_parted(title):
    assert title_of(title.replace(" ", "").lower()) == title


@pytest.mark.parametrize("title", ["Phenotype", "Hyperlink", "Parentage", "Facteur", "Reichweite", "Größe"])
def test_a_word_in_its_own_right_stays_whole(title):
    assert title_of(title.lower()) == title


@given(st.lists(st.sampled_from(["of", "end", "type", "s", "zq", "é", "region"]), min_size=1, max_size=12))
def test_no_letter_is_lost(pieces):
    assert title_of("".join(pieces)).replace(" ", "").lower() == "".join(pieces)
