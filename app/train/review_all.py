"""Reviewing a whole library. Each game keeps its own review, so a stopped run loses nothing."""

from collections.abc import Callable

from app.openings.names import OpeningNames
from app.openings.table import OpeningTable
from app.review import ReviewError, analyse, is_reviewed, load_review, progress
from app.review.stored import keep_review
from app.store.game_record import Summary
from app.store.profiles import Profile
from app.train.digest import digest_games, digests
from app.train.ownership import own_color
from app.uci.search import Engine


def unreviewed(profile: Profile) -> list[Summary]:
    """The finished games that lack a whole review: the profile's own first, and the newest of them."""
    known = digests(profile)

    def lacks_review(summary: Summary) -> bool:
        digest = known.get(summary.id)
        if "review" not in summary.extras:
            return True
        if digest and digest.saved == summary.saved:
            return not digest.is_reviewed  # known without unpacking the game
        game = profile.library.load(summary.id)
        return game is not None and not is_reviewed(game)

    waiting = [
        each for each in profile.library.summaries() if each.result and each.plies and lacks_review(each)
    ]
    return sorted(waiting, key=lambda summary: own_color(summary, profile) is None)


class ReviewAll:
    """`done` counts games, the present one in part. `refusals` says why any were passed over."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.games = unreviewed(profile)
        self.done = 0.0
        self.refusals: list[str] = []

    async def run(
        self, engine: Engine, book: OpeningTable, names: OpeningNames, on_progress: Callable[[], None]
    ) -> None:
        """Cancel the task to stop. Raises `EngineError`."""
        for number, summary in enumerate(self.games):

            def report(share: float, number: int = number) -> None:
                self.done = number + share
                on_progress()

            await self._review(summary.id, engine, book, report)
            if saved := self.profile.library.summary(summary.id):
                digest_games(self.profile, [saved], names)
            report(1.0)

    async def _review(
        self, id: str, engine: Engine, book: OpeningTable, report: Callable[[float], None]
    ) -> None:
        library = self.profile.library
        game = library.load(id)
        if game is None:
            return
        try:
            review = load_review(game)
        except ReviewError as error:
            self.refusals.append(f"{game.white.name} – {game.black.name}: {error}")
            return
        review.consult(book)
        try:
            await analyse(review, engine, lambda: report(min(0.99, progress(review))))
        finally:
            # Loading again keeps what was done to the game meanwhile, and leaves a deleted one deleted.
            if (game := library.load(id)) and not is_reviewed(game):
                keep_review(game, review)
                library.save(game)
