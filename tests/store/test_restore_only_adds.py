"""After any edits on two devices, with any clocks, a restore loses nothing and a second changes nothing."""

import random
from dataclasses import replace

import chess
import pytest

from app.game.game import Player
from app.game.tree import MoveTree
from app.habits.workout import Diary, Item, Kind, Mark, Workout
from app.learn.own_courses import OwnCourses
from app.learn.prepare.opponents import Opponent, Opponents
from app.learn.progress import CourseProgress
from app.learn.pupils import Pupils
from app.learn.repertoire.repertoire import Repertoire, schedule_of, steps_of
from app.learn.reports import Answer, Report
from app.library.drafts import Draft, Drafts
from app.library.ratings import game_ratings, rate_game
from app.sites.games.accounts import Account, Accounts
from app.store.backup import make_backup, read_backup
from app.store.restoring import Restore, holds_more
from app.train.exercise import Outcome
from app.train.history import History
from app.train.repeats import Card, Repeats
from app.train.results import record_outcome
from app.train.timed_run import note_score
from tests.games import EASY, NOW, game_after
from tests.tab import Tab, wait
from tests.train.examples import FORK

YEAR = 365 * 86_400


class Device(Tab):
    """Each method that begins with `edit` does one thing that a person can do."""

    def __init__(self, rng):
        self.dice, self.skew = rng, 0
        super().__init__(clock=lambda: NOW + self.skew)

    def word(self):
        return f"w{self.dice.randrange(10**6):06}"

    def any_of(self, things):
        return self.dice.choice(list(things)) if things else None

    def any_move(self, board):
        return self.dice.choice(list(board.legal_moves)[:3])

    async def edit_game(self):
        known = self.any_of(await self.library.index())
        game = await self.library.load(known.id) if known and self.dice.random() < 0.7 else None
        game = game or game_after(
            "e4 e5", id=self.word(), white=Player("Me", profile="main"), black=replace(EASY, rating=900)
        )
        if (roll := self.dice.random()) < 0.15 and known:
            await self.library.delete(known.id)
            return
        if roll < 0.3:
            game.title = game.title or f"Title of {game.id}"
        elif not game.result and roll < 0.5:
            game.resign(self.dice.random() < 0.5, self.now())
            rate_game(game, self.store)
        elif not game.result:
            game.play(self.any_move(game.board), self.now())
        self.library.save(game)

    async def edit_collection(self):
        game, collections = await self.add_pgn(f"1. d4 {{{self.word()}}}", "Ann"), self.library.collections
        known = self.any_of(await collections.all()) or await collections.create("File")
        await (
            collections.append(known.id, [game.id])
            if self.dice.random() < 0.8
            else collections.remove(known.id)
        )

    async def edit_course(self):
        own, chapter = OwnCourses(self.profile), f'[ChapterName "Task"]\n\n{{{self.word()}}} 1. e4 *\n\n'
        if (id := self.any_of(own.kept())) is None or (roll := self.dice.random()) < 0.1:
            own.add(self.word(), [chapter])
        elif roll < 0.2:
            own.remove(id)
        elif roll < 0.35:
            own.put(id, own.kept()[id].retitled(0, self.word(), 1))
        elif roll < 0.5 and len(own.kept()[id].chapters) > 1:
            own.put(id, own.kept()[id].without(0))
        elif roll < 0.7:
            course = self.any_of(own.all())
            CourseProgress(self.profile).finish(course, self.any_of(course.chapters), self.now())
        else:
            own.append(id, chapter)

    async def edit_repertoire(self):
        repertoire, board = Repertoire(self.profile, self.dice.random() < 0.5), chess.Board()
        if self.dice.random() < 0.3 and (edge := self.any_of(repertoire.book().steps)):
            repertoire.remove([edge])
            return
        for _ in range(3):
            board.push(self.any_move(board))
        repertoire.add(
            {
                edge: step._replace(
                    note=self.word(), chapters=(self.word(),), drawing=self.any_of(["Ge2e4", "Rd4"])
                )
                for edge, step in steps_of(board.move_stack).items()
            }
        )
        schedule_of(self.profile).record(self.any_of(repertoire.book().questions), Outcome.SOLVED, self.now())

    async def edit_pupils(self):
        answers = {"key": ("Task", Answer(self.any_of(Outcome), 1))}
        Pupils(self.profile).receive(
            Report(self.any_of("AB"), "id", "Week", self.dice.randrange(10**9), answers)
        )

    async def edit_opponents(self):
        Opponents(self.profile).keep(Opponent(self.word(), "File", None, {True: ["1-0 e4"], False: []}))

    async def edit_analysis(self):
        drafts = Drafts(self.profile, self.now, self.store.new_id)
        id = self.any_of(drafts.recent())
        draft = drafts.load(id) if id and self.dice.random() < 0.8 else Draft(MoveTree())
        draft.tree.play(self.any_move(draft.tree.board))
        draft.tree.node.comments.append(self.word())
        drafts.save_edit(draft)

    async def edit_training(self):
        card = Card(replace(FORK, id=f"p{self.dice.randrange(12)}"))
        record_outcome(self.profile, card, self.any_of(Outcome), self.now())
        note_score(self.profile, self.word(), self.dice.randrange(40))
        Diary(self.profile).note(
            Workout(0, 0, None, ()), Item(Kind.LESSON, self.word()), Mark.DONE, self.now()
        )

    async def edit_imported_puzzles(self):
        kept = await self.puzzles.imported() if self.dice.random() < 0.8 else []
        await self.puzzles.save_imported([*kept, replace(FORK, id=self.word())])

    async def edit_names(self):
        Accounts(self.profile).keep(Account("lichess", name := self.word(), 1, 2))
        self.library.identity.answer_names({name: True})

    async def edit_where_things_lie(self):
        await self.store.archive.move(self.store.records.keys("game:"))
        names = [key.removeprefix("doc:") for key in self.store.records.keys("doc:main:")]
        for name in self.dice.sample(names, len(names) // 2):
            await self.store.pages.move(name)

    async def make_edits(self, count):
        edits = [getattr(self, name) for name in dir(self) if name.startswith("edit_")]
        for _ in range(count):
            self.skew += self.dice.choice([0, 1, 60, -60, YEAR, -YEAR])
            await self.dice.choice(edits)()
            await wait(1)

    async def holdings(self):
        """Facts that a person could miss, whatever records they lie in."""
        profile, facts = self.profile, set()
        for summary in await self.library.index():
            game = await self.library.load(summary.id)
            id, line = game.id.partition("-")[0], tuple(game.board.move_stack)
            facts |= {(id, line[:length]) for length in range(len(line) + 1)}
            facts |= {
                (id, each) for each in (game.title, game.result and (line, game.result), game.source) if each
            }
        facts |= {(each.id, id) for each in await self.library.collections.all() for id in each.games}
        for course in OwnCourses(profile).all():
            done = CourseProgress(profile).done_in(course)
            facts |= {(course.id, each.game.comments[0]) for each in course.chapters}
            facts |= {("done", each.game.comments[0]) for each in course.chapters if each.id in done}
        for book in (Repertoire(profile, side).book() for side in chess.COLORS):
            reached = {edge: step for edge, step in book.steps.items() if edge[0] in book.arrivals}
            facts |= {
                (book.side, edge, word)
                for edge, step in reached.items()
                for word in (*step.note.split(), *step.chapters, *step.drawing.split())
            }
        drafts = Drafts(profile, self.now, self.store.new_id)
        facts |= {
            word
            for id in drafts.recent()
            for word in str(drafts.load(id).tree.game).split()
            if word[0] == "w"
        }
        facts |= {("try", id) for id in History(profile).tries} | {
            each.id for each, _ in game_ratings(profile)
        }
        facts |= {("card", id) for _, id in Repeats(profile).queue()} | {*await self.puzzles.imported()}
        others = (
            "schedule",
            "repertoire-schedule",
            "timed-runs",
            "days-trained",
            "workout-items",
            "site-accounts",
            "own-names",
            "opponents",
        )
        reports = (report for table in Pupils(profile).tables() for report in table.reports)
        facts |= {(each.pupil, sent) for each in reports for sent in range(0, int(each.sent), 10**7)}
        return facts | {(name, entry) for name in others for entry in profile.document(name).entries()}

    async def restore(self, text):
        restore = Restore(self.store, read_backup(text))
        assert [step async for step in restore.steps()] and restore.is_whole
        await wait()


@pytest.mark.parametrize("seed", range(25))
async def test_a_restore_loses_nothing_and_a_second_changes_nothing(seed):
    rng = random.Random(seed)
    devices = [Device(rng), Device(rng)]
    await devices[0].make_edits(20)
    backups = [(await make_backup(devices[0].store), await devices[0].holdings())]
    await devices[1].restore(backups[0][0])
    for _ in range(3):
        for device in devices:
            await device.make_edits(15)
            backups.append((await make_backup(device.store), await device.holdings()))
        here, (backup, theirs) = rng.choice(devices), rng.choice(backups[-3:])
        ours = await here.holdings()
        await here.restore(backup)
        assert (ours | theirs) - await here.holdings() == set()
        stored = dict(here.backend.items), dict(here.database.items)
        assert not await holds_more(here.store, read_backup(backup))
        await here.restore(backup)
        assert (here.backend.items, here.database.items) == stored
