import pytest

from app.core.text_search import search, searchable


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("hubner", "Hübner"),
        ("radoslaw", "Radosław"),
        ("sorensen", "SØRENSEN"),
        ("yilmaz", "Yılmaz"),
        ("o'kelly", "O’Kelly"),
        ("Vachier–Lagrave", "Vachier-Lagrave"),
        ("Carlsen, Magnus", "Magnus Carlsen"),
        ("ботвинник", "Ботвинник"),
    ],
)
def test_a_name_is_found_as_it_is_typed(query, name):
    assert search(query, [searchable("Someone else"), searchable("Open", name)]) == [1]
