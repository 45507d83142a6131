"""`tilewright serve`: hosting tables with no display."""

from typing import Annotated

from typer import Option

from game.cli import console
from game.cli.options import with_match_options
from game.launch import MatchOptions
from game.mods.catalog import Catalog
from game.table.clock import seconds_in


@with_match_options
def serve(
    catalog: Catalog,
    options: MatchOptions,
    bind: Annotated[
        str, Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 opens it to your network.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        Option(min=0, max=65535, metavar="N", help="7411, or a table's last. 0 picks a free one."),
    ] = None,
    public_url: Annotated[
        str | None, Option(metavar="URL", help="What links begin with, behind a tunnel or proxy.")
    ] = None,
    table: Annotated[
        str | None, Option(metavar="ID", help="Resume this table, or give a new one this id.")
    ] = None,
    clock: Annotated[
        str | None, Option(metavar="TIME", help="Time for a turn, as in 45s, 5m or 2d; or off.")
    ] = None,
    webhook: Annotated[
        str | None, Option(metavar="URL", help="Where to send word of whose turn it is; or off.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the links as one line of JSON.")] = False,
) -> None:
    """Host a table for browsers and programs. With no game, host a menu for its owner."""
    from game.hall.webhooks import checked_address  # noqa: PLC0415
    from game.online import serving  # noqa: PLC0415 - no other command needs the network

    table_id = table and table.strip().lower()
    seconds = None if clock is None else seconds_in(clock)
    if webhook is not None:
        webhook = "" if webhook.strip().lower() in ("", "off") else checked_address(webhook)
    with (
        console.reserved_output() as output,
        serving.hosting(catalog, options, bind, port, public_url, table_id, console.warn) as served,
    ):
        serving.set_turns(served, seconds, webhook)
        said = serving.as_json(served) if as_json else console.printable(serving.as_text(served))
        print(said, file=output, flush=True)
        served.host.run()
