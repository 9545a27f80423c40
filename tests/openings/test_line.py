import pytest

from app.openings.line import line_address, read_line


@pytest.mark.parametrize(
    ("argument", "address", "refused"),
    [
        ("", "openings", ""),
        ("e2e4,e7e5", "openings/e2e4,e7e5", ""),
        ("e2e4,e2e4,d7d5", "openings/e2e4", "e2e4"),
        ("0000", "openings", "0000"),
        ("<b>", "openings", "<b>"),
    ],
)
def test_an_address_is_read_as_far_as_it_is_legal(argument, address, refused):
    moves, rest = read_line(argument)
    assert (line_address(moves), rest) == (address, refused)
