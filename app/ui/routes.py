"""Which screen answers to which address. Each is imported when it is first entered."""

import re
from typing import NamedTuple


class Route(NamedTuple):
    screen: str  # module:class, under app.ui
    title: str
    tab: str  # the item of the bar that it belongs to


ROUTES = {
    "play": Route("play.screen:PlayScreen", "Play", "play"),
    "review": Route("review.screen:ReviewScreen", "Review", "games"),
    "games": Route("games.screen:GamesScreen", "Games", "games"),
    "import": Route("games.collection:CollectionScreen", "Import", "games"),
    "profile": Route("profile:ProfileScreen", "Profile", "profile"),
    "openings": Route("openings.screen:OpeningsScreen", "Openings", "openings"),
    "analyse": Route("analyse.screen:AnalyseScreen", "Analyse", "analyse"),
    "fen=": Route("analyse.screen:AnalyseScreen", "Analyse", "analyse"),
    "pgn=": Route("analyse.screen:AnalyseScreen", "Analyse", "analyse"),
    "editor": Route("analyse.editor:EditorScreen", "Position editor", "analyse"),
    "puzzles": Route("train.screen:PuzzlesScreen", "Puzzles", "puzzles"),
    "progress": Route("train.progress:ProgressScreen", "Progress", "puzzles"),
    "friend": Route("friend.lobby:FriendScreen", "Play a friend", "play"),
    "friend=": Route("friend.lobby:FriendScreen", "Play a friend", "play"),
    "live": Route("friend.live_screen:LiveScreen", "Live game", "play"),
    "link": Route("friend.link_screen:LinkScreen", "Game by link", "play"),
    "settings": Route("settings:SettingsScreen", "Settings", "settings"),
    "about": Route("about:AboutScreen", "About", "settings"),
}

# The bar shows these, each with the icon of the same name.
TABS = ("play", "analyse", "puzzles", "openings", "games", "settings")


def parse_address(address: str) -> tuple[str, str]:
    """A route's name and its argument.

    `review/ID` gives the argument `ID`. A link such as `fen=…` is given whole to the route `fen=`.
    """
    name, separator, rest = re.split(r"([/=]|$)", address, maxsplit=1)
    route = (f"{name}=", address) if separator == "=" else (name, rest)
    return route if route[0] in ROUTES else ("play", "")
