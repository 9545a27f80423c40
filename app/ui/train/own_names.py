"""The dialog that asks which player of the imported games is this person."""

from functools import partial

from app.browser.dom import el
from app.store.profiles import Profile
from app.train.ownership import has_own_names, likely_names, own_names, set_own_names
from app.ui.kit.controls import switch
from app.ui.kit.dialogs import Dialog
from app.ui.kit.words import counted


async def ask_for_own_names(profile: Profile, *, once: bool = False) -> bool:
    """False if the person cancels. With `once`, an earlier answer stands."""
    if once and has_own_names(profile):
        return True
    names, own = likely_names(profile.library.summaries()), own_names(profile)
    answers = {name: name.casefold() in own for name, _ in names}
    if not has_own_names(profile) and [count for _, count in names[1:2]] < [count for _, count in names[:1]]:
        answers[names[0][0]] = True  # in a person's own collection, their name leads
    switches = (
        switch(f"{name} ({counted(count, 'game')})", answers[name], partial(answers.__setitem__, name))
        for name, count in names
    )
    about = el("p", "Only your own moves become drills, and only your own games count in your progress.")
    dialog = Dialog("Which player are you?", about, el("div.own-names", *switches))
    dialog.add_button("Cancel")
    dialog.add_button("Continue", "yes", style="primary")
    if not await dialog.answer():
        return False
    set_own_names(profile, answers)
    return True
