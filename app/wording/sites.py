"""What is said when Lichess or Chess.com does not give what was asked for."""

BAD_NAME = "A name on {site} has 2 to 30 letters, digits, hyphens or underscores, and no spaces."
NO_SUCH_NAME = "{site} has no player called {name}. Check the spelling, and the site."
NO_SUCH_GAME = "Lichess has no game at this link. Check that all of it was copied."
NO_SUCH_STUDY = "Lichess has no study at this link. Check that all of it was copied."
PRIVATE_STUDY = (
    "This study is private or unlisted. Its owner can make it public, or you can download it on Lichess as a "
    "PGN file and drop that file on this page."
)
NO_ANSWER = "{site} could not be reached. Check your connection."
CUT_OFF = "The connection to {site} broke off."
RATE_LIMIT = "{site} asks for a pause of {pause}, after too many requests."
REFUSED = "{site} refused the request."
SIGNED_OUT = "Lichess no longer accepts your sign-in. It has expired or was revoked."
NOT_REVOKED = (
    "The Lichess token is gone from here, but it could not be revoked. Do that in Lichess's settings."
)
EXPORT_BY_HAND = "You can also download the games on {site} as a PGN file, and drop that file on this page."
OTHER_LINK = (
    "Only a link to a game or a study on Lichess can be opened. Copy the PGN from that page and paste it "
    "here, or choose “From Lichess or Chess.com” for all of your games."
)
