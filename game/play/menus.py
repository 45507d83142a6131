"""The dialogs of a match: pause, save, and the end screen."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ecs import InputError
from ecs.formats.saves import save_of
from game.controls.actions import Action
from game.sim.figures import figures_of
from game.storage.library import slot_exists
from game.ui.charts import bar_chart
from game.ui.containers import Column, Grid
from game.ui.dialog import Answer, Dialog
from game.ui.inputs import Field
from game.ui.layout import Widget
from game.ui.widgets import Button, ButtonStyle, section

if TYPE_CHECKING:
    from game.play.play_screen import PlayScreen


def pause_menu(screen: "PlayScreen") -> Dialog:
    app, match = screen.app, screen.session.match

    def item(
        label: str, icon: str, then: Callable[[], object], style: ButtonStyle = "plain"
    ) -> Widget:
        def press() -> None:
            dialog.close()
            then()

        return Button(label, press, icon=f"ui/{icon}", style=style)

    def copy_code() -> None:
        screen.copy_code()
        app.toast("The code is on the clipboard.", "ui/copy")

    def body() -> Widget:
        items = [
            item("Save", "save", lambda: app.ask(save_dialog(screen))),
            item("Load", "folder", app.go.saves),
            item("Copy code", "copy", copy_code),
            item("Paste code", "paste", lambda: screen.load_code(app.window.get_clipboard_text())),
            item("Rules", "book", lambda: app.go.rulebook(match, screen.gallery, screen.theme)),
            item("Replay", "play", lambda: app.go.replay(save_of(match))),
            item("Settings", "gear", app.go.settings),
            item("Inspector", "eye", lambda: screen.act(Action.INSPECT)),
            item("Reload mods", "puzzle", lambda: screen.act(Action.RELOAD)),
            item("New game", "flag", lambda: app.go.new_game(match.ruleset.id)),
            item("Main menu", "menu", app.go.main_menu),
            item("Quit", "close", app.quit),
        ]
        if match.world.progress.result:
            items.insert(0, item("Results", "trophy", lambda: app.ask(end_screen(screen))))
        return Column([item("Resume", "play", lambda: None, "primary"), Grid(items)])

    dialog = Dialog("Paused", body, (), width=380, focus="Resume")
    return dialog


def save_dialog(screen: "PlayScreen") -> Dialog:
    app, match = screen.app, screen.session.match
    name = f"{match.ruleset.title} {match.ruleset.table.round_name} {match.world.progress.round}"

    def rename(text: str) -> None:
        nonlocal name
        name = text

    def write() -> None:
        try:
            screen.save_as(name)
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


def end_screen(screen: "PlayScreen") -> Dialog:
    app, match = screen.app, screen.session.match
    figures = figures_of(match)

    def body() -> Widget:
        charts = [section(group, bar_chart(amounts)) for group, amounts in figures.items()]
        return Column([screen.view.summary(), Grid(charts, least_width=270, gap=16)], gap=16)

    answers = (
        Answer("Play again", lambda: app.go.new_game(match.ruleset.id), "primary"),
        Answer("See the board" if match.world.progress.over else "Keep playing"),
        Answer("Replay", lambda: app.go.replay(save_of(match))),
        Answer("Main menu", app.go.main_menu),
    )
    return Dialog(screen.view.headline(), body, answers, width=680)
