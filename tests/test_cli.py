import pytest

from tools.cli import main


@pytest.mark.parametrize(
    "command", ["nosuch", "bench nosuch", "tool", "tool nosuch", "tool paths", "tool .x"]
)
def test_an_unknown_command_gets_the_usage(command, capsys):
    assert main(command.split()) == 2
    assert f"No such command: {command}" in capsys.readouterr().err


def test_a_tool_is_found_by_its_dotted_name(capsys):
    with pytest.raises(SystemExit):
        main(["tool", "openings.table", "--help"])
    assert "--min-games" in capsys.readouterr().out
