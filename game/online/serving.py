"""From the options of `serve` to a host, and the links that it prints."""

import contextlib
import json
import logging
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ecs import InputError
from ecs.reading.decoding import key_form
from game.hall.hall import Hall
from game.launch import MatchOptions, no_game_named, start_match
from game.mods.catalog import Catalog
from game.online.addresses import DEFAULT_PORT, LOOPBACK
from game.online.host import Host
from game.online.listener import PortInUseError
from game.online.owner import admit_owner
from game.standalone import command_name
from game.storage.tables import is_stored, read_table, stored_links
from game.table.table import Table


class Served(NamedTuple):
    host: Host
    table: Table | None
    owners_token: str


@contextlib.contextmanager
def hosting(
    catalog: Catalog,
    options: MatchOptions,
    bind: str,
    port: int | None,
    public_url: str | None,
    table_id: str | None,
    warn: Callable[[str], None],
) -> Iterator[Served]:
    match = None
    names_a_game = options.ruleset or options.load or options.code or options.daily
    if table_id is not None and (is_stored(table_id) or not names_a_game):
        save, _, sent = read_table(table_id)
        if key_form(options.ruleset or save.ruleset) != save.ruleset:
            raise InputError(f"table {table_id} is a game of {save.ruleset}, not {options.ruleset}")
        if options != MatchOptions():
            warn(f"table {table_id} goes on as it was; match options count only for a new one")
        if bind == LOOPBACK != (sent.bind or LOOPBACK):
            warn(f"its links were for another address; for those, add --bind {sent.bind}")
        port = (sent.port or None) if port is None else port
    elif names_a_game:
        match = start_match(catalog, options)
    elif options != MatchOptions():
        raise no_game_named(catalog)

    logging.basicConfig(format="tilewright: %(message)s")
    try:
        port = DEFAULT_PORT if port is None else port
        host = Host(hall := Hall(catalog, serving=True), bind, port, public_url or "")
    except PortInUseError as error:
        raise InputError(f"{error}; choose another with --port, or any by --port 0") from error
    with contextlib.ExitStack() as stopping:
        stopping.callback(hall.close_all)
        stopping.callback(host.close)
        host.links, table = stored_links(), None
        if match:
            table = host.start(match, table_id, plain=options.plain)
        elif table_id:
            table = host.invite(hall.open(table_id))
            if public_url == "":
                table.change_invitations(public_url="")
        hall.bookmark = table.id if table else None
        owners_token = admit_owner(host)
        host.server.start()
        yield Served(host, table, owners_token)


def set_turns(served: Served, seconds: int | None, webhook: str | None) -> None:
    """None leaves either as it was."""
    if (table := served.table) is None:
        if (seconds, webhook) != (None, None):
            raise InputError("--clock and --webhook are a table's; name a game, or give --table")
        return
    if seconds is not None:
        table.change_invitations(turn_seconds=seconds)
    if webhook is not None:
        served.host.hall.webhooks[table.id].change(webhook)


def as_json(served: Served) -> str:
    address, table = served.host.address_of(served.table), served.table

    def ways(token: str) -> dict[str, Any]:
        return {"link": address.link(token), "socket": address.socket(token)}

    owner = address.link(served.owners_token)
    if table is None:
        return json.dumps({"table": None, "owner": owner, "watch": None, "seats": []})
    places = table.invitations.places
    seats = [
        {"seat": seat, "name": table.match.seats[seat].name} | ways(places[seat].token)
        for seat in table.match.people()
    ]
    watch = ways(table.invitations.watch)
    return json.dumps({"table": table.id, "owner": owner, "watch": watch, "seats": seats})


def as_text(served: Served) -> str:
    host, table, owners_token = served
    lines, tokens = ["Open the owner's link to start or resume a table."], []
    if table:
        match, sent = table.match, table.invitations
        again = f"{command_name()} serve --table {table.id}"
        lines = [f"{match.ruleset.title}. To resume it later: {again}"]
        tokens = [(match.seats[seat].name, sent.places[seat].token) for seat in match.people()]
        tokens.append(("Watchers", sent.watch))
    tokens.append(("Owner", owners_token))
    address = host.address_of(table)
    width = max(len(name) for name, _ in tokens)
    lines += ["", *(f"  {name:{width}}  {address.link(token)}" for name, token in tokens), ""]
    lines.append("The owner's link has the QR codes, and can take any seat: keep it to yourself.")
    if host.server.loopback and address in host.addresses:
        lines.append("These work on this computer only. For your network, add --bind 0.0.0.0.")
    return "\n".join([*lines, "Ctrl+C stops."])
