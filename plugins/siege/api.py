"""What mods of Endless Siege may import. Functions marked `@rule` can be wrapped.

Every function that reads takes a `Reader`. Give it a seat's view and the fog is respected.
"""

from plugins.siege.appearance import sprite
from plugins.siege.board import (
    Board,
    add_piece,
    change_piece,
    free_scouting,
    move_piece,
    remove_piece,
)
from plugins.siege.bots.enemy import wariness
from plugins.siege.bots.judgement import Judge
from plugins.siege.components import SIDES, Piece, Side, Tally, Trail, side_of, side_to_move
from plugins.siege.country import open_country, own_view
from plugins.siege.position import formation, formed_up
from plugins.siege.rules.captures import (
    Capture,
    Destroyed,
    EnemyDefeated,
    PieceLost,
    StreakBroken,
    destroy,
    payout,
)
from plugins.siege.rules.ending import ScorePart, SiegeEnded, score, score_parts
from plugins.siege.rules.fog import visible
from plugins.siege.rules.movement import attackers, attacks, moves, obstacles, perils
from plugins.siege.rules.moving import (
    Move,
    Moved,
    last_moves,
    legal_moves,
    make_move,
    not_ready,
    unmoved,
)
from plugins.siege.rules.promotion import Promote, Promoted, veterans
from plugins.siege.rules.rounds import End, MilestoneReached, RoundBegan, TurnEnded
from plugins.siege.rules.shop import (
    Bought,
    Buy,
    count,
    for_sale,
    limit,
    placements,
    price,
    shop_refusal,
)
from plugins.siege.rules.threats import attacked_squares, last_king_in_danger, threats
from plugins.siege.rules.waves import (
    Arrival,
    WaveArrived,
    endless,
    rounds_to_next_wave,
    wave_due,
    wave_mix,
    wave_number,
    wave_size,
)
from plugins.siege.squares import around, distance, outward
from plugins.siege.values import KING, Values

__all__ = [
    "KING", "SIDES", "Arrival", "Board", "Bought", "Buy", "Capture", "Destroyed", "End",
    "EnemyDefeated", "Judge", "MilestoneReached", "Move", "Moved", "Piece", "PieceLost", "Promote",
    "Promoted", "RoundBegan", "ScorePart", "Side", "SiegeEnded", "StreakBroken", "Tally", "Trail",
    "TurnEnded", "Values", "WaveArrived", "add_piece", "around", "attacked_squares", "attackers",
    "attacks", "change_piece", "count", "destroy", "distance", "endless", "for_sale", "formation",
    "formed_up", "free_scouting", "last_king_in_danger", "last_moves", "legal_moves", "limit",
    "make_move", "move_piece", "moves", "not_ready", "obstacles", "open_country", "outward",
    "own_view", "payout", "perils", "placements", "price", "remove_piece", "rounds_to_next_wave",
    "score", "score_parts", "shop_refusal", "side_of", "side_to_move", "sprite", "threats",
    "unmoved", "veterans", "visible", "wariness", "wave_due", "wave_mix", "wave_number",
    "wave_size",
]  # fmt: skip
