"""Reviewing a whole library. Each game keeps its own review, so a stopped run loses nothing."""

from collections.abc import Callable, Iterator

from app.openings.names import OpeningNames
from app.openings.table import OpeningTable
from app.review import ReviewError, analyse, is_reviewed, load_review, progress
from app.review.stored import REVIEW_EXTRA, keep_review
from app.store.game_record import Summary
from app.store.profiles import Profile
from app.train.digest import digest_games, digests
from app.train.ownership import own_color
from app.uci.search import Engine


class Backlog:
    """The finished games that lack a whole review. `games` has them all once `check` has run out.

    Of a game with a review but no digest, only unpacking tells whether the review is whole, which is slow.
    """

    def __init__(self, profile: Profile, summaries: list[Summary] | None = None) -> None:
        self._profile = profile
        self.games: list[Summary] = []
        self.unchecked: list[Summary] = []
        known = digests(profile)
        for summary in profile.library.summaries() if summaries is None else summaries:
            if not (summary.result and summary.plies):
                continue
            digest = known.get(summary.id)
            if REVIEW_EXTRA not in summary.extras:
                self.games.append(summary)
            elif digest is None or digest.saved != summary.saved:
                self.unchecked.append(summary)
            elif not digest.is_reviewed:
                self.games.append(summary)

    def check(self) -> Iterator[None]:
        """Unpack one game a step."""
        while self.unchecked:
            summary = self.unchecked.pop()
            if (game := self._profile.library.load(summary.id)) and not is_reviewed(game):
                self.games.append(summary)
            yield

    def in_order(self) -> list[Summary]:
        """The profile's own games first, and the newest of them."""
        for _ in self.check():
            pass
        newest_first = sorted(self.games, key=lambda game: (game.started, game.saved), reverse=True)
        return sorted(newest_first, key=lambda game: own_color(game, self._profile) is None)


def unreviewed(profile: Profile) -> list[Summary]:
    """The whole backlog, in the order of reviewing."""
    return Backlog(profile).in_order()


class ReviewAll:
    """`done` counts games, the present one in part. `refusals` says why any were passed over."""

    def __init__(self, profile: Profile, games: list[Summary] | None = None) -> None:
        self.profile = profile
        self.games = unreviewed(profile) if games is None else games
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
