"""What is said when Lichess or Chess.com does not give what was asked for."""

_TROUBLES = {
    "bad name": "A name on {site} has 2 to 30 letters, digits, hyphens or underscores, and no spaces.",
    "no such name": "{site} has no player called {name}. Check the spelling, and the site.",
    "not found": "{site} does not have that, or keeps it private. A study must be public.",
    "rate limit": "{site} asks for a pause after too many requests. Try again in a minute.",
    "refused": "{site} refused the request.",
    "no answer": "{site} could not be reached. Check your connection, and try again.",
    "cut off": "The connection to {site} broke off. Try again to get the rest.",
}
EXPORT_BY_HAND = "You can also download the games on {site} as a PGN file, and drop that file on this page."
OTHER_LINK = (
    "Only a link to a game or a study on Lichess can be opened. Copy the PGN from that page and paste it "
    "here, or choose “From Lichess or Chess.com” for all of your games."
)


def trouble_sentence(trouble: str, site: str, name: str = "") -> str:
    return _TROUBLES[trouble].format(site=site, name=name)
