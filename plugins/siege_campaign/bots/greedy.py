"""A yardstick for either road: a run that this can win asks too little."""

from ecs import Command, SeatView, Stream
from plugins.siege import api as siege
from plugins.siege_campaign.run import worth


def greedy(view: SeatView, _dice: Stream) -> Command:
    """Takes the dearest enemy in reach, or else closes in; and buys and takes the first of all."""
    legal, red = view.legal(), view.index(siege.Board).armies["red"]
    moves = [command for command in legal if isinstance(command, siege.Move)]
    if captures := [move for move in moves if move.to in red]:
        return max(captures, key=lambda move: worth(view, red[move.to].kind))
    if others := [one for one in legal if not isinstance(one, siege.Move | siege.End)]:
        return others[0]

    def gain(move: siege.Move) -> int:
        before, after = (
            min(siege.distance(at, foe) for foe in red) for at in (move.start, move.to)
        )
        return before - after

    kings = view.index(siege.Board).kings
    advances = [move for move in moves if red and move.start not in kings and gain(move) > 0]
    return max(advances, key=gain) if advances else siege.End()
