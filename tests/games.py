"""Games for tests to start from."""

import chess

from app.game.game import Game, Player

NOW = 1_700_000_000.0
EASY = Player("Computer (Easy)", level="easy")


def game_after(moves="", *, fen=chess.STARTING_FEN, id="one", **fields):
    """A game in which these moves, in SAN, took one second each."""
    game = Game(id, NOW, board=chess.Board(fen), **fields)
    for count, san in enumerate(moves.split()):
        game.play(game.board.parse_san(san), NOW + count)
    game.pause(NOW + len(game.plies) - 1)
    return game
