"""The dialogs of a match in play: pause, save, paste, giving up, and leaving it unsaved."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ecs import InputError
from ecs.challenges.judging import challenge_of
from ecs.formats.saves import save_of
from game.controls.actions import Action
from game.play.board_screen import BoardScreen
from game.shell.shell import Shell
from game.storage.library import save_slot, slot_exists
from game.ui.containers import Column
from game.ui.dialog import Answer, Dialog
from game.ui.inputs import Field
from game.ui.layout import Widget
from game.ui.widgets import Button, Text

UNSAVED, UNRECORDED = "This game is not saved", "This game is not recorded"
_MOST_PASTED = 60_000


class Item(NamedTuple):
    label: str
    icon: str
    #: What it does, or the items of a further menu. With neither, it is left out.
    then: "Callable[[], object] | Sequence[Item] | None"


def pause_menu(
    screen: BoardScreen, results: Callable[[], object], give_up: Callable[[Sequence[int]], object]
) -> Dialog:
    """It has at most seven entries. Anything more goes under one of them."""
    app, match, exits = screen.app, screen.session.match, screen.exits

    def copy_code() -> None:
        if screen.copy_code():
            app.toast("The code is on the clipboard.", "ui/copy")

    def copy_link() -> None:
        if app.web_page and (code := screen.view.share_code()):
            app.copy(f"{app.web_page.link}#{code}")
            app.toast("A link to this position is on the clipboard.", "ui/copy")

    session = screen.session
    replay = exits.replay if session.has_no_secrets else None
    save = partial(_ask_to_save, screen) if exits.saves and session.has_no_secrets else None
    can_give_up = not (exits.end_practice or session.referee.resign_refusal(session.seats))
    keeping = [
        Item("Save", "save", save),
        Item("Load", "folder", exits.saves),
        Item("Replay", "play", replay and (lambda: replay(save_of(match), 0))),
        Item("Copy code", "copy", copy_code if screen.session.has_everybody else None),
        Item("Copy link", "people", copy_link if app.web_page else None),
        Item(
            "Paste code", "paste", exits.load_code and partial(with_pasted, app, screen.load_code)
        ),
    ]
    tools = [
        Item("Edit this position", "pencil", exits.edit and partial(exits.edit, match)),
        Item("Inspector", "eye", partial(screen.act, Action.INSPECT)),
        Item("Reload mods", "puzzle", exits.reload_mods and partial(screen.act, Action.RELOAD)),
    ]
    leaving = [
        Item("Give up", "flag", partial(_ask_to_give_up, screen, give_up) if can_give_up else None),
        Item("New game", "plus", exits.new_game and screen.new_game),
        Item("Main menu", "menu", exits.main_menu),
        Item("Quit", "close", exits.quit),
    ]
    goal = challenge_of(screen.session.view)
    items = [
        Item("Resume", "play", lambda: None),
        Item("Results", "trophy", results if match.world.progress.result else None),
        Item("Retry", "retry", None if match.world.progress.result else screen.retry),
        Item("Invite", "people", None if goal or match.world.progress.result else exits.invite),
        Item("Rules", "book", exits.rules and partial(screen.act, Action.RULES)),
        Item("Saves and replay", "save", keeping),
        Item("Settings", "gear", exits.settings),
        Item("Editor and tools", "pencil", tools if screen.session.has_everybody else None),
        Item("To the real game", "people", exits.end_practice),
        Item("Leave", "close", leaving),
    ]
    if (problem := session.table.flush()) and session.table.storage.flush():
        problem = f"{UNSAVED}. {problem}"
    return _menu(app, "Paused", items, warning=problem or "")


def _menu(
    app: Shell, title: str, items: Sequence[Item], above: Dialog | None = None, warning: str = ""
) -> Dialog:
    def choose(item: Item) -> None:
        dialog.close()
        if callable(item.then):
            item.then()
        elif item.then:
            app.ask(_menu(app, item.label, item.then, dialog))

    def go_back() -> None:
        if above:
            above.closed = False
            app.ask(above)

    def body() -> Widget:
        buttons = [
            Button(
                item.label,
                partial(choose, item),
                icon=f"ui/{item.icon}",
                style="primary" if item.label == "Resume" else "plain",
            )
            for item in offered
        ]
        return Column([Text(warning, "small", "bad") if warning else None, *buttons])

    offered = list(filter(_leads_anywhere, items))
    answers = [Answer("Back", go_back, "quiet")] if above else []
    dialog = Dialog(title, body, answers, width=320, focus=offered[0].label)
    return dialog


def _leads_anywhere(item: Item) -> bool:
    return callable(item.then) or any(map(_leads_anywhere, item.then or ()))


def unsaved_dialog(
    screen: BoardScreen, problem: str, try_again: Callable[[], object], anyway: Answer
) -> Dialog:
    def copy_code() -> None:
        with screen.app.explaining("It has no code either"):
            screen.copy_code()
            screen.app.toast("The code is on the clipboard. Paste it somewhere safe.", "ui/copy")

    keep, again = Answer("Keep playing", style="primary"), Answer("Try again", try_again)
    if not screen.session.table.storage.flush():
        words = (
            f"{problem}.\n\nThe game itself is saved. Put that right and try again. "
            "If you leave, it is recorded only when you load it."
        )
        return Dialog(UNRECORDED, words, (keep, again, anyway), width=400)
    words = (
        f"{problem}.\n\nPut that right and try again, or keep the position as a "
        "code. Otherwise, all since the last save is lost when you leave."
    )
    return Dialog(UNSAVED, words, (keep, again, Answer("Copy code", copy_code), anyway), width=400)


def _ask_to_save(screen: BoardScreen) -> None:
    app, match, table = screen.app, screen.session.match, screen.session.table
    name = f"{match.ruleset.title} {match.ruleset.table.round_name} {match.world.progress.round}"

    def rename(text: str) -> None:
        nonlocal name
        name = text

    def write() -> None:
        try:
            save_slot(name, match, table.id, table.notes.written())
        except InputError as error:
            app.ask(Dialog("Not saved", f"{error}. The game goes on."))
        else:
            app.toast(f"Saved as {name}.", "ui/save")

    def save() -> None:
        dialog.close()
        if slot_exists(name):
            answers = Answer("Keep the old one"), Answer("Replace", write, "danger")
            app.ask(Dialog("Replace it?", f"There is a save called {name} already.", answers))
        else:
            write()

    dialog = Dialog(
        "Save the game",
        lambda: Field("Name", name, rename, most=40, submit=save),
        (Answer("Save", save, "primary"), Answer("Cancel")),
    )
    app.ask(dialog)


def _ask_to_give_up(screen: BoardScreen, give_up: Callable[[Sequence[int]], object]) -> None:
    match, seats = screen.session.match, screen.session.seats
    apart = seats if seats[1:] and match.setup.players > 1 else []
    answers = [Answer(f"{match.seats[n].name} gives up", partial(give_up, [n])) for n in apart]
    answers.append(Answer("All give up" if apart else "Give up", partial(give_up, seats), "danger"))
    words = "The game ends here, and keeps its result."
    if not match.world.progress.result:
        words = "It counts as a loss, and cannot be taken back."
    if apart or seats != match.people():
        words += " While others play on, a bot takes the seat."
    keep = Answer("Keep playing", style="primary")
    screen.app.ask(Dialog("Give up this game?", words, [keep, *answers], width=480))


def with_pasted(app: Shell, then: Callable[[str], object]) -> None:
    """A page may not read the clipboard, so where that gives nothing, a field takes the paste."""
    if (text := app.paste()).strip():
        then(text)
        return

    def write(typed: str) -> None:
        nonlocal text
        text = typed

    def go_on() -> None:
        dialog.close()
        then(text)

    def body() -> Widget:
        field = Field("Code", text, write, placeholder="Paste it here", most=_MOST_PASTED)
        field.submit = go_on
        return Column([Text("The clipboard is empty, or cannot be read from here."), field])

    answers = Answer("Open", go_on, "primary"), Answer("Cancel")
    app.ask(dialog := Dialog("Paste a code", body, answers, focus="Code"))
