"""The editor's dialogs: saving, sharing and leaving."""

from collections.abc import Callable
from functools import partial

from ecs import InputError
from ecs.challenges.section import KEY as CHALLENGE
from game.editor import sharing
from game.editor.draft import UNTITLED, Draft
from game.editor.toml_text import with_value
from game.editor.trials import medal_of_solution
from game.shell.shell import Shell
from game.storage.drafts import keep_draft
from game.storage.scenarios import scenarios_folder
from game.ui.containers import Column
from game.ui.dialog import Answer, Dialog
from game.ui.inputs import Field
from game.ui.layout import Widget
from game.ui.widgets import Button


class Keeping:
    def __init__(self, app: Shell, draft: Draft) -> None:
        self._app, self._draft = app, draft

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self._draft.file is None:
            self._with_a_title(partial(self._write, then))
            return
        with self._app.explaining("Not saved"):
            if not self._draft.changed_on_disk:
                self._write(then)
                return
            answers = (
                Answer("Save a copy", partial(self._write, then, as_new=True), "primary"),
                Answer("Replace it", partial(self._write, then), "danger"),
                Answer("Cancel"),
            )
            words = f"{self._draft.file.name} was changed by something else since it was opened."
            self._app.ask(Dialog("Replace that file?", words, answers))

    def share(self) -> None:
        draft = self._draft
        elsewhere = draft.file and not draft.file.is_relative_to(scenarios_folder().resolve())

        def way(label: str, detail: str, icon: str, go: Callable[[], object]) -> Widget:
            def press() -> None:
                dialog.close()
                self._with_a_title(go)

            return Button(label, press, icon=icon, detail=detail)

        def body() -> Widget:
            keep = partial(self._write, None, as_new=True)
            link = partial(self._copy_code, as_link=True)
            ways = [
                way("Copy a link", "For a friend to play it here", "ui/people", link)
                if self._app.web_page
                else None,
                way("Copy a code", "To paste in a chat", "ui/copy", self._copy_code),
                way("Make a mod", "A small file to send", "ui/puzzle", self._make_mod),
                way("Add to my challenges", "Go on with a copy there", "ui/flag", keep)
                if elsewhere
                else None,
            ]
            return Column(ways)

        dialog = Dialog("Share it", body, [Answer("Cancel")], focus="Copy a code")
        self._app.ask(dialog)

    def leave(self) -> None:
        draft = self._draft
        if not (draft.unsaved and draft.can_undo):
            self._app.pop()
            return
        answers = [
            Answer("Save", partial(self.save, self._app.pop), "primary"),
            Answer("Finish it later", self._app.pop),
            Answer("Throw it away", self._throw_away, "danger"),
            Answer("Stay"),
        ]
        words = "Work that is left for later waits under Editor, on the main menu."
        offered = answers[1:] if draft.complaint else answers
        self._app.ask(Dialog("This is not saved", words, offered, width=660))

    def _throw_away(self) -> None:
        self._app.pop()
        with self._app.explaining("It is still kept"):
            keep_draft(self._draft.name, None)

    def _with_a_title(self, then: Callable[[], object]) -> None:
        draft = self._draft
        if draft.title != UNTITLED:
            then()
            return
        title = f"My {draft.ruleset.title} {'challenge' if draft.has_goal else 'position'}"[:60]

        def rename(text: str) -> None:
            nonlocal title
            title = text

        def go_on() -> None:
            dialog.close()
            with self._app.explaining("It cannot be named"):
                draft.put(("title",), title.strip())
                then()

        dialog = Dialog(
            "What is it called?",
            lambda: Field("Title", title, rename, most=60, submit=go_on),
            (Answer("OK", go_on, "primary"), Answer("Cancel")),
        )
        self._app.ask(dialog)

    def _write(self, then: Callable[[], object] | None, *, as_new: bool = False) -> None:
        draft = self._draft
        try:
            file = draft.save(as_new=as_new)
        except InputError as error:
            self._app.ask(Dialog("Not saved", f"{error}. You can still share it as a code."))
            return
        if not file.is_relative_to(scenarios_folder().resolve()):
            self._app.toast(f"Saved in {file.name}.", "ui/save")
        elif draft.has_goal:
            self._app.toast(f"Saved. Play it from {draft.ruleset.title}'s challenges.", "ui/save")
        else:
            self._app.toast("Saved. Play it from Editor, on the main menu.", "ui/save")
        if then:
            then()

    def _text_to_share(self) -> str:
        """Without a solution that no longer wins, for which a mod would fail its check."""
        draft = self._draft
        if draft.terms.commands and medal_of_solution(draft) is None:
            return with_value(draft.finished_text, (CHALLENGE, "solution"), None)
        return draft.finished_text

    def _copy_code(self, *, as_link: bool = False) -> None:
        with self._app.explaining("It has no code"):
            code = sharing.scenario_code(self._draft.plugins, self._text_to_share())
            words = "The code is on the clipboard. It opens with Paste code, on the main menu."
            if as_link and (page := self._app.web_page):
                code, words = f"{page.link}#{code}", "The link is on the clipboard."
            self._app.copy(code)
            self._app.toast(words, "ui/copy")

    def _make_mod(self) -> None:
        with self._app.explaining("The mod is not made"):
            file = sharing.write_mod(self._draft.plugins, self._draft.title, self._text_to_share())
            if page := self._app.web_page:
                page.download(file.name, file.read_bytes())
                return
            words = f"Send this file. A friend drops it on Tilewright's window.\n\n{file}"
            answers = Answer("OK"), Answer("Copy its path", partial(self._app.copy, str(file)))
            self._app.ask(Dialog("The mod is made", words, answers, width=560))
