from tools.build.artwork import style_sheet


def test_the_style_sheet_has_no_function_that_the_oldest_browsers_lack():
    assert "light-dark(" not in style_sheet()
    assert ":has(" not in style_sheet()
