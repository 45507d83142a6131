"""Why a hint is good advice, in the facts that a player can check on the board."""

from ecs import Command, Reader, counted, listed
from plugins.babel.bots import council, fortifying
from plugins.babel.bots.budget import Budget
from plugins.babel.bots.danger import threats
from plugins.babel.components import Babel, Round, leader
from plugins.babel.indexes.features import Features
from plugins.babel.indexes.invaders import Invaders
from plugins.babel.indexes.routes import Routes
from plugins.babel.rules.actions import Muster, Pass
from plugins.babel.rules.arrivals import landing
from plugins.babel.rules.ascent import RaiseBabel
from plugins.babel.rules.attack import Attack, Done, Hit
from plugins.babel.rules.barter import Barter
from plugins.babel.rules.beacons import SiteBeacon
from plugins.babel.rules.building import Build
from plugins.babel.rules.marching import Heaven, rounds_to_strike
from plugins.babel.rules.outlook import glory_if_finished, preview
from plugins.babel.rules.schemes import CommonTongue, DrawScheme, FalseProphet, FrenziedWorks
from plugins.babel.rules.steering import Steer
from plugins.babel.rules.stores import lacking
from plugins.babel.rules.tiles import Place
from plugins.babel.rules.turns import Continue
from plugins.babel.rules.walls import BuildWall, SecondWall
from plugins.babel.terms import HARVESTERS, PAYS, goods_text, title
from plugins.babel.values import Values

_ALWAYS: dict[type[Command], str] = {
    DrawScheme: "Nothing is more urgent, and the right card can save a piece.",
    FrenziedWorks: "You have another strong action to take.",
    FalseProphet: "It would strike this round, and this turns it back.",
    Done: "A Swarm killed at the gate leaves three Ophanim, which take three pieces.",
    Continue: "Any Scheme that you hold will do more good later.",
    Heaven: "No way is better for the table than another.",
    BuildWall: "Hosts come this way, and each Wall costs one of them a step.",
    SecondWall: "Hosts come this way too.",
}


def why(view: Reader, command: Command) -> str | None:
    match command:
        case Place():
            return _placing(view, command)
        case Build():
            return _building(view, command)
        case RaiseBabel():
            return _raising(view)
        case Attack() | Hit():
            return _fighting(view, command)
        case Muster():
            return f"Every Attack from now on rolls {leader(view).army + 1} dice."
        case Pass() | Barter():
            return _saving(view, command)
        case SiteBeacon(at, bank):
            steps = counted(view.index(Routes).distance[landing(view, (at, bank))], "step")
            return f"Its Hosts would start {steps} from Babel, and far from short cuts."
        case Steer():
            return council.why_steer(view, command)
        case CommonTongue():
            return f"{title(view.one(Round).confusion or '')} would cost the table dear this round."
    return _ALWAYS.get(type(command))


def _placing(view: Reader, place: Place) -> str:
    payout, prestige = preview(view, place.at, place.edges)
    me = view.progress.active
    others = listed(dict.fromkeys(view.names[s.seat] for s in payout.shares if s.seat != me))
    gains = [
        f"pays you {payout.to(me)} {payout.resource}" if payout.to(me) else "",
        f"pays {others} too" if others else "",
        f"lengthens Babel's river for {prestige} Prestige" if prestige else "",
    ]
    if any(gains):
        return f"It {listed(filter(None, gains))}."
    return "It pays nothing, so use it to push the map outward, for a Beacon far from Babel."


def _building(view: Reader, build: Build) -> str:
    feature = view.index(Features).at[build.at]
    if build.kind in HARVESTERS:
        size = counted(len(feature.squares), "tile")
        return f"It pays you {PAYS[feature.terrain]} whenever another Leader adds to these {size}."
    if feature in dict(fortifying.unguarded(view)):
        return "The Hosts' road runs through this feature, and no Tower guards it."
    return "You can spare its cost, and it earns Prestige."


def _raising(view: Reader) -> str:
    babel = view.one(Babel)
    if best := glory_if_finished(view):
        return f"It ends the game, with the glory to {listed(view.names[s] for s in best)}."
    if len(babel.pieces) < sum(rounds <= 2 for rounds, _ in threats(view)):
        return "Hosts are at the gate, and a piece stands between them and the Foundation."
    prestige = view.values(Values).prestige.piece[babel.stage - 1]
    return f"It earns {prestige} Prestige, and leaves {Budget(view).pieces_left - 1} to build."


def _fighting(view: Reader, command: Attack | Hit) -> str:
    if isinstance(command, Attack):
        soonest = next((one for _, one in threats(view)), None)
        if soonest is None:
            return "Each kill earns Prestige."
        dice = counted(leader(view).army, "die", "dice")
        return f"{soonest.name} {_due(rounds_to_strike(view, soonest))}, and you roll {dice}."
    target = view.index(Invaders).by_id[command.host]
    result = "this kills it" if target.hits_left == 1 else "its wounds last"
    return f"It {_due(rounds_to_strike(view, target))}, and {result}."


def _due(rounds: int | None) -> str:
    words = {None: "has no route", 0: "holds the Foundation", 1: "strikes this round"}
    return words.get(rounds, f"strikes in {rounds} rounds")


def _saving(view: Reader, command: Pass | Barter) -> str:
    budget = Budget(view)
    missing = lacking(budget.held, budget.piece)
    if isinstance(command, Barter):
        if missing == {command.get: 1}:
            return "It is all that you lack for a piece of Babel."
        return f"You can spare it, and Babel will need more {command.get}."
    if missing:
        return f"Save for Babel: a piece needs another {goods_text(missing)}."
    if budget.pieces_left_in_stage == 1 and RaiseBabel.is_open(view, "babel"):
        return "The next piece brings worse Hosts, and the table cannot yet pay for the rest."
    return "Keep your goods for Babel."
