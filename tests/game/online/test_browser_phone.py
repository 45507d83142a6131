"""What a phone's browser does by itself: scrolling, Back, copying, notifying, and its mishaps."""

import pytest

from game.online.owner import admit_owner
from game.table import seating
from game.testing import start
from tests.game.online.test_browser import picture_of, seat_at
from tests.proxy import delaying

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("chromium")]

SMALL = 360, 640


def test_a_panel_follows_the_finger_while_the_host_stands_still(party):
    _, phone = seat_at(party, "borderlines", size=SMALL)
    party.until(lambda: phone.page.evaluate("[...document.fonts].length > 2"))
    x, y, width, height = area = phone.app.surface.spots["panel"].visible
    box = x, y, x + width, y + height
    before = picture_of(phone).crop(box)
    phone.fingers("Start", (area.centre[0], area.bottom - 5), after=1)
    phone.fingers("Move", (area.centre[0], area.bottom - 205))
    phone.fingers("End", after=0.2)
    phone.page.wait_for_load_state("networkidle")
    ahead = picture_of(phone).crop(box)
    assert phone.app.surface.memory.scrolled["panel"] == 0
    assert ahead != before
    phone.catch_up()
    assert phone.app.surface.memory.scrolled["panel"] == 200
    assert unlike(ahead, picture_of(phone).crop(box)) < 0.03 < unlike(ahead, before)


def unlike(one, other):
    """The share of their colours that differ, which a picture that is yet to come keeps small."""
    pairs = list(zip(one.tobytes(), other.tobytes(), strict=True))
    return sum(a != b for a, b in pairs) / len(pairs)


def test_it_plays_with_150_ms_of_delay_each_way(party):
    table = party.host.start(start("borderlines"))
    with delaying(party.host.server.port, 0.15) as port:
        phone = party.join(table.invitations.places[0].token, SMALL, name="Ana", port=port)
        phone.press("Recruit army")
        end = phone.app.surface.spots["End turn"].rect.centre
        phone.pause()
        for after in (1, 0.14):
            phone.fingers("Start", end, after=after)
            phone.fingers("End")
        party.until(lambda: "Turn 2" in phone.text())
        assert table.match.log.lines == ["recruit", "end"]
        phone.press("End turn")
        assert table.match.log.lines == ["recruit", "end", "end"]


def test_back_closes_one_thing_at_a_time_and_only_then_leaves(party):
    _, phone = seat_at(party, "borderlines")

    def entries():
        return phone.page.evaluate("history.state ?? 0")

    phone.press("Menu")
    phone.press("Settings")
    phone.press("Confirm: keyboard")
    party.until(lambda: entries() == 2)
    for screens in (2, 1):
        phone.page.evaluate("history.back()")
        party.until(lambda n=screens: len(phone.app.screens) == n and not phone.app.dialogs)
        phone.catch_up()
    assert entries() == 0
    phone.press("Menu")
    phone.page.keyboard.press("Escape")
    party.until(lambda: not phone.app.dialogs and entries() == 0)
    phone.page.go_back()
    assert phone.page.url == "about:blank"


def test_a_finger_whose_lifting_was_never_told_is_forgotten(party):
    table, phone = seat_at(party, "borderlines")
    lost = {"pointerId": 99, "pointerType": "touch", "isPrimary": True}
    phone.page.locator("#stage").dispatch_event("pointerdown", lost)
    phone.press("End turn")
    assert table.match.log.lines == ["end"]


def test_a_button_stays_in_the_page_until_the_finger_on_it_lifts(party):
    _, phone = seat_at(party, "borderlines")
    button = phone.page.locator("[data-key='End turn']")
    phone.fingers("Start", phone.app.surface.spots["End turn"].rect.centre, after=1)
    phone.page.keyboard.press("p")
    phone.catch_up()
    assert (button.count(), button.is_hidden()) == (1, True)
    phone.fingers("Cancel")
    party.until(lambda: button.count() == 0)


def test_pictures_and_fonts_that_failed_are_asked_for_again(party):
    _, phone = seat_at(party, "borderlines")
    failed, came = set(), set()

    def fail_once(route):
        url = route.request.url
        (came if url in failed else failed).add(url)
        (route.continue_ if url in came else route.abort)()

    phone.page.route(lambda url: url.endswith((".png", ".ttf", ".otf", ".woff2")), fail_once)
    phone.page.reload()
    phone.arrive()
    party.until(lambda: phone.page.evaluate("1") and len(came) > 8 and came == failed)
    assert len({url.rpartition(".")[2] for url in came}) > 1


def test_the_full_screen_switch_follows_the_browser(party):
    _, phone = seat_at(party, "borderlines")
    phone.press("Menu")
    phone.press("Settings")
    phone.press("Full screen")
    party.until(lambda: phone.page.evaluate("document.fullscreenElement !== null"))
    phone.page.evaluate("document.exitFullscreen()")
    party.until(lambda: not phone.app.settings.full_screen)


def test_the_enter_that_ends_a_composition_sends_nothing(party):
    table = party.host.start(start("borderlines"))
    phone = party.join(table.invitations.places[0].token)
    (field := phone.page.get_by_role("textbox", name="Name")).fill("花子")
    for order in ({"isComposing": True}, {"keyCode": 229}):
        field.dispatch_event("keydown", {"key": "Enter", **order})
    phone.catch_up()
    assert table.match.seats[0].name != "花子"
    phone.page.keyboard.press("Enter")
    party.until(lambda: table.match.seats[0].name == "花子")


def test_a_socket_that_never_opens_brings_advice(party):
    _, phone = seat_at(party, "borderlines")
    phone.page.add_init_script(
        "WebSocket = class { constructor() { setTimeout(() => this.onclose({})); } close() {} };"
    )
    phone.page.reload()
    phone.page.get_by_text("try another browser").wait_for()


def test_an_ended_link_leaves_nothing_of_the_game(party):
    table, phone = seat_at(party, "borderlines")
    seating.new_link(table, 0)
    party.until(lambda: "opens no table" in phone.page.get_by_role("status").text_content())
    assert phone.page.locator("#stage").text_content().strip() == ""
    assert phone.page.get_by_role("button").count() == 0
    assert len(picture_of(phone).crop((0, 0, 390, 300)).getcolors()) == 1


def test_with_no_clipboard_it_copies_the_old_way_or_says_that_it_did_not(party):
    phone = party.join(admit_owner(party.host))
    for key in ("Borderlines", "Classic", "Start"):
        phone.press(key)
    page = phone.page
    page.evaluate("""() => {
      delete Navigator.prototype.clipboard;
      addEventListener("copy", ({ target }) => { window.copied = target.value; });
    }""")
    phone.press("Copy code")
    party.until(lambda: "Code copied" in [toast.text[:11] for toast in phone.app.toasts])
    assert page.evaluate("copied") == phone.screen.view.share_code()
    phone.app.toasts.clear()
    page.evaluate("() => { document.execCommand = () => false; }")
    phone.press("Copy code")
    page.get_by_role("button", name="Cancel").click()
    party.until(lambda: phone.app.toasts)
    assert [toast.text for toast in phone.app.toasts] == ["Nothing was copied."]


def test_the_screen_stays_on_and_a_player_who_waits_is_offered_word_of_their_turn(party):
    table = party.host.start(start("siege", players=2))
    phone = party.join(table.invitations.places[0].token, name="Ana", density=0.25)
    page = phone.page
    # A browser with no display has no screen to keep on, and shows no notification.
    page.add_init_script("""
      navigator.wakeLock.request = async (kind) => { window.awake = kind; return {}; };
      let permission = "default";
      Object.defineProperty(Notification, "permission", { get: () => permission });
      Notification.requestPermission = async () => { permission = "granted"; };
      ServiceWorkerRegistration.prototype.showNotification = async (title) => {
        window.notified = title;
      };
      document.hasFocus = () => false;
    """)
    page.reload()
    phone.arrive()
    assert page.evaluate("window.awake") == "screen"
    assert page.get_by_role("button", name="Notify me").is_hidden()
    phone.press("End turn")
    assert page.get_by_role("button", name="Notify me").is_visible()
    phone.press("Centre the view")
    assert page.get_by_role("button", name="Notify me").is_hidden()
    phone.press("Undo")
    phone.press("End turn")
    page.get_by_role("button", name="Notify me").click()
    running = "navigator.serviceWorker.getRegistration('client/').then((it) => !!it?.active)"
    party.until(lambda: page.evaluate(running))
    assert page.evaluate("window.notified") is None
    party.join(table.invitations.places[1].token, name="Ben", density=0.25).press("End turn")
    party.until(lambda: page.evaluate("window.notified") == "● Your turn · Endless Siege")


def test_a_screen_reader_hears_the_cursor_and_the_log_and_plays_by_keys(party):
    table, desk = seat_at(party, "siege", size=(1280, 720), touch=False)

    def hear(key):
        desk.pause()
        desk.page.keyboard.press(key)
        desk.catch_up()
        nodes = desk.page.context.new_cdp_session(desk.page).send("Accessibility.getFullAXTree")
        return dict(live_regions({node["nodeId"]: node for node in nodes["nodes"]}))

    assert desk.page.evaluate("document.activeElement.role") == "application"
    assert "your pawn, picked up" in hear("Tab")["paragraph"]
    assert ": move 1 square" in hear("ArrowDown")["paragraph"]
    hear("Enter")
    assert len(table.match) == 1
    hear("Space")
    party.until(lambda: table.match.world.progress.round == 2)
    assert desk.screen.session.log[-1].text in hear("c")["log"]


def live_regions(nodes):
    def words(node):
        if node["role"]["value"] == "StaticText":
            return node["name"]["value"]
        return " ".join(words(nodes[child]) for child in node["childIds"])

    for node in nodes.values():
        if any(each["name"] == "live" for each in node.get("properties", ())):
            yield node["role"]["value"], words(node)
