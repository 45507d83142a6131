"""The dialogs of a match: pause, save, and the end screen."""

from collections.abc import Callable

from ecs import InputError
from ecs.formats.saves import save_of
from game.controls.actions import Action
from game.play.autosave import Autosave
from game.play.board_screen import BoardScreen
from game.sim.figures import figures_of
from game.storage.library import slot_exists
from game.ui.charts import bar_chart
from game.ui.containers import Column, Grid
from game.ui.dialog import Answer, Dialog
from game.ui.inputs import Field
from game.ui.layout import Widget
from game.ui.widgets import Button, ButtonStyle, Text, section

UNSAVED = "This game is not saved"


def pause_menu(screen: BoardScreen, autosave: Autosave | None) -> Dialog:
    app, match, exits = screen.app, screen.session.match, screen.exits
    problem = autosave.finish() if autosave else None

    def item(
        label: str, icon: str, then: Callable[[], object] | None, style: ButtonStyle = "plain"
    ) -> Widget | None:
        if then is None:
            return None

        def press() -> None:
            dialog.close()
            then()

        return Button(label, press, icon=f"ui/{icon}", style=style)

    def copy_code() -> None:
        screen.copy_code()
        app.toast("The code is on the clipboard.", "ui/copy")

    def body() -> Widget:
        items = [
            item(
                "Save",
                "save",
                (lambda: app.ask(save_dialog(screen, autosave))) if autosave else None,
            ),
            item("Load", "folder", exits.saves),
            item("Copy code", "copy", copy_code),
            item(
                "Paste code", "paste", exits.load_code and (lambda: screen.load_code(app.paste()))
            ),
            item("Rules", "book", exits.rules and (lambda: screen.act(Action.RULES))),
            item("Replay", "play", _replaying(screen)),
            item("Settings", "gear", exits.settings),
            item("Inspector", "eye", lambda: screen.act(Action.INSPECT)),
            item(
                "Reload mods", "puzzle", exits.reload_mods and (lambda: screen.act(Action.RELOAD))
            ),
            item("New game", "flag", exits.new_game and screen.new_game),
            item("Main menu", "menu", exits.main_menu),
            item("Quit", "close", exits.quit),
        ]
        if match.world.progress.result:
            items.insert(0, item("Results", "trophy", lambda: app.ask(end_screen(screen))))
        warning = Text(f"{UNSAVED}: {problem}", "small", "bad") if problem else None
        return Column([warning, item("Resume", "play", lambda: None, "primary"), Grid(items)])

    dialog = Dialog("Paused", body, (), width=380, focus="Resume")
    return dialog


def unsaved_dialog(
    screen: BoardScreen, problem: str, try_again: Callable[[], object], anyway: Answer
) -> Dialog:
    def copy_code() -> None:
        with screen.app.explaining("It has no code either"):
            screen.copy_code()
            screen.app.toast("The code is on the clipboard. Paste it somewhere safe.", "ui/copy")

    words = (
        f"Autosave failed: {problem}.\n\nPut that right and try again, or keep the position as a "
        "code. Otherwise, all since the last save is lost when you leave."
    )
    answers = (
        Answer("Keep playing", style="primary"),
        Answer("Try again", try_again),
        Answer("Copy code", copy_code),
        anyway,
    )
    return Dialog(UNSAVED, words, answers, width=640)


def save_dialog(screen: BoardScreen, autosave: Autosave) -> Dialog:
    app, match = screen.app, screen.session.match
    name = f"{match.ruleset.title} {match.ruleset.table.round_name} {match.world.progress.round}"

    def rename(text: str) -> None:
        nonlocal name
        name = text

    def write() -> None:
        try:
            autosave.save_as(name)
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
    return dialog


def end_screen(screen: BoardScreen) -> Dialog:
    match, exits, replay = screen.session.match, screen.exits, _replaying(screen)
    figures = figures_of(match)

    def body() -> Widget:
        charts = [section(group, bar_chart(amounts)) for group, amounts in figures.items()]
        return Column([screen.view.summary(), Grid(charts, least_width=270, gap=16)], gap=16)

    answers = (
        exits.new_game and Answer("Play again", screen.new_game, "primary"),
        Answer("See the board" if match.world.progress.over else "Keep playing"),
        replay and Answer("Replay", replay),
        exits.main_menu and Answer("Main menu", exits.main_menu),
    )
    return Dialog(screen.view.headline(), body, list(filter(None, answers)), width=680)


def _replaying(screen: BoardScreen) -> Callable[[], object] | None:
    replay = screen.exits.replay
    return replay and (lambda: replay(save_of(screen.session.match)))
