"""What BABEL's view and its mods may import. Functions marked `@rule` can be wrapped."""

from plugins.babel.components import (
    Babel,
    Beacon,
    Building,
    ConfusionDeck,
    Draw,
    Hand,
    Host,
    Leader,
    Round,
    SchemeDeck,
    Tile,
    Turn,
    Wall,
    hand,
    leader,
)
from plugins.babel.grid import (
    BABEL,
    FOUNDATION,
    ROTATIONS,
    SHAPES,
    Edge,
    Spot,
    around,
    banks,
    beyond,
    edge_between,
)
from plugins.babel.indexes.board import Board
from plugins.babel.indexes.features import Feature, Features
from plugins.babel.indexes.invaders import Invader, host_numbered, hosts
from plugins.babel.indexes.routes import Routes
from plugins.babel.indexes.water import Water
from plugins.babel.rules.actions import Action, Muster, Mustered, Pass, Passed, end_action, take
from plugins.babel.rules.arrivals import HostArrived, HostFlung, arrival_odds, arrivals, forecast
from plugins.babel.rules.ascent import PieceAdded, RaiseBabel, StageBegan, full_height, stage_name
from plugins.babel.rules.attack import (
    ArmyRolled,
    Attack,
    AttackBegan,
    DieSpent,
    Done,
    Hit,
    present_defence,
    targets,
)
from plugins.babel.rules.barter import Barter, Bartered, barter_offers, barter_terms
from plugins.babel.rules.beacons import (
    BeaconSited,
    BeaconWaits,
    SiteBeacon,
    beacon_sites,
    beacons_owed,
)
from plugins.babel.rules.building import Build, Built, Razed, building_sites
from plugins.babel.rules.cards import card_face, card_text
from plugins.babel.rules.confusion import ConfusionRevealed, forbidden
from plugins.babel.rules.ending import BabelFinished, Flooded, FoundationBreached, GameEnded
from plugins.babel.rules.hosts import banish, defence, on_foundation, speed, summon
from plugins.babel.rules.marching import Heaven, HostMoved, rounds_to_strike, route
from plugins.babel.rules.outlook import (
    ACTIONS,
    Preview,
    actions_of,
    forbidden_actions,
    glory_if_finished,
    hit_chance,
    kill_chance,
    preview,
    suggested_hits,
    unavailable,
)
from plugins.babel.rules.payouts import (
    Paid,
    Payout,
    PayoutWithheld,
    Share,
    feature_at,
    occupied_features,
    payout,
)
from plugins.babel.rules.prestige import PrestigeEarned, award, source_named, winners
from plugins.babel.rules.river import RiverLengthened
from plugins.babel.rules.schemes import (
    CommonTongue,
    DrawScheme,
    FalseProphet,
    FrenziedWorks,
    PlayScheme,
    SchemeDrawn,
    SchemePlayed,
    TableScheme,
    false_steps,
    spend_scheme,
)
from plugins.babel.rules.steering import HostSteered, Steer, steering_choices
from plugins.babel.rules.steps import PROMPTS, ActionEnds, HeavenNears, RoundBegins, TurnBegins
from plugins.babel.rules.stores import cost
from plugins.babel.rules.strikes import BabelStruck, FoundationOccupied, PieceFell
from plugins.babel.rules.tiles import Place, TileDrawn, TilePlaced, lay_tile, placements, tile_text
from plugins.babel.rules.towers import Shot, TowerFired, tower_shots
from plugins.babel.rules.turns import Continue, RoundBegan, carry_on
from plugins.babel.rules.walls import BuildWall, SecondWall, WallBroken, WallBuilt, wall_sites
from plugins.babel.rules.wounds import HostHit, HostKilled, HostSplit, face_needed
from plugins.babel.rules.wrath import OmenFell, flood_round, fury, heaven_stage
from plugins.babel.terms import (
    BUILDINGS,
    HARVESTERS,
    HIDDEN,
    PAYS,
    RESOURCES,
    STAGE_NAMES,
    STAGE_NUMERALS,
    Goods,
    goods_text,
    title,
)
from plugins.babel.values import Values, Wrath, scale

__all__ = [
    "ACTIONS", "BABEL", "BUILDINGS", "FOUNDATION", "HARVESTERS", "HIDDEN", "PAYS", "PROMPTS",
    "RESOURCES", "ROTATIONS", "SHAPES", "STAGE_NAMES", "STAGE_NUMERALS", "Action", "ActionEnds",
    "ArmyRolled", "Attack", "AttackBegan", "Babel", "BabelFinished", "BabelStruck", "Barter",
    "Bartered", "Beacon", "BeaconSited", "BeaconWaits", "Board", "Build", "BuildWall", "Building",
    "Built", "CommonTongue", "ConfusionDeck", "ConfusionRevealed", "Continue", "DieSpent", "Done",
    "Draw", "DrawScheme", "Edge", "FalseProphet", "Feature", "Features", "Flooded",
    "FoundationBreached", "FoundationOccupied", "FrenziedWorks", "GameEnded", "Goods", "Hand",
    "Heaven", "HeavenNears", "Hit", "Host", "HostArrived", "HostFlung", "HostHit", "HostKilled",
    "HostMoved", "HostSplit", "HostSteered", "Invader", "Leader", "Muster", "Mustered", "OmenFell",
    "Paid", "Pass", "Passed", "Payout", "PayoutWithheld", "PieceAdded", "PieceFell", "Place",
    "PlayScheme", "PrestigeEarned", "Preview", "RaiseBabel", "Razed", "RiverLengthened", "Round",
    "RoundBegan", "RoundBegins", "Routes", "SchemeDeck", "SchemeDrawn", "SchemePlayed",
    "SecondWall", "Share", "Shot", "SiteBeacon", "Spot", "StageBegan", "Steer", "TableScheme",
    "Tile", "TileDrawn", "TilePlaced", "TowerFired", "Turn", "TurnBegins", "Values", "Wall",
    "WallBroken", "WallBuilt", "Water", "Wrath", "actions_of", "around", "arrival_odds", "arrivals",
    "award", "banish", "banks", "barter_offers", "barter_terms", "beacon_sites", "beacons_owed",
    "beyond", "building_sites", "card_face", "card_text", "carry_on", "cost", "defence",
    "edge_between", "end_action", "face_needed", "false_steps", "feature_at", "flood_round",
    "forbidden", "forbidden_actions", "forecast", "full_height", "fury", "glory_if_finished",
    "goods_text", "hand", "heaven_stage", "hit_chance", "host_numbered", "hosts", "kill_chance",
    "lay_tile", "leader", "occupied_features", "on_foundation", "payout", "placements",
    "present_defence", "preview", "rounds_to_strike", "route", "scale", "source_named", "speed",
    "spend_scheme", "stage_name", "steering_choices", "suggested_hits", "summon", "take", "targets",
    "tile_text", "title", "tower_shots", "unavailable", "wall_sites", "winners",
]  # fmt: skip
