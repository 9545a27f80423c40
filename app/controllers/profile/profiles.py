"""Making, naming and deleting profiles, and what each holds."""

from collections import Counter

from app.controllers.services import Services
from app.core.tasks import Scope, spawn
from app.game.result import Fate
from app.library.library import Library
from app.store.game_record import Summary


def is_taken(services: Services, name: str, *, own: str = "") -> bool:
    """By a profile other than the one with the id `own`."""
    names = services.store.profile_names()
    return any(other.casefold() == name.casefold() for id, other in names.items() if id != own)


def name_profile(services: Services, name: str) -> None:
    """The open one, unless the name is taken."""
    if not is_taken(services, name, own=services.profile.id):
        services.store.rename_profile(services.profile.id, name)
        services.profile_changed.emit()


def revoke_token(services: Services, id: str) -> None:
    """Of a profile that is deleted. Only the open one knows of a token that was not kept."""
    from app.controllers.lasting.lichess_account import forget_profile, sign_in_of, sign_out

    is_open = id == services.profile.id
    spawn(sign_out(services, services.opened.lichess.sign_in if is_open else sign_in_of(services, id)))
    forget_profile(services, id)


async def delete_profile(services: Services, id: str) -> None:
    revoke_token(services, id)
    if id == services.profile.id:
        services.switch_profile(next(other for other in services.store.profile_names() if other != id))
    await services.store.delete_profile(id)


async def games_of(services: Services, id: str) -> list[Summary]:
    if id == services.profile.id:
        return await services.library.index()
    try:
        return await Library(services.store, services.store.profile(id), scope := Scope()).index()
    finally:
        scope.close()


async def record_of(library: Library) -> Counter[Fate | None]:
    """Of the games in which the person had a side. None counts the unfinished."""
    games = await library.index()
    sides = library.identity.sides_of(games)
    return Counter(
        game.result.fate_of(side) if game.result else None
        for game in games
        if (side := sides[game.id]) is not None
    )
