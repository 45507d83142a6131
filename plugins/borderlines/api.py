"""What mods of Borderlines may import. Functions marked `@rule` can be wrapped."""

from plugins.borderlines.atlas import (
    CAPITAL,
    NAMES,
    LandEvent,
    centre,
    neighbours,
    number_at,
    square_of,
)
from plugins.borderlines.components import (
    Buildings,
    LandNumber,
    Lands,
    Realm,
    Route,
    Territory,
    selected,
)
from plugins.borderlines.position import Scenario
from plugins.borderlines.rules.borders import (
    Expand,
    Expanded,
    RealmUnited,
    Recruit,
    Recruited,
    expansion_target,
    fortunes,
    recruits,
    score,
)
from plugins.borderlines.rules.building import Build, Built
from plugins.borderlines.rules.economy import End, IncomeCollected, income
from plugins.borderlines.rules.land import Reshape, Select, capitals, map_view, on_the_grid
from plugins.borderlines.rules.offers import each_turn, gives
from plugins.borderlines.rules.outlook import dead_end, warning
from plugins.borderlines.rules.trade import CreateRoute, Link, OpenRoute, RouteOpened, route_target
from plugins.borderlines.rules.treasury import Goods, cost, holdings, receive
from plugins.borderlines.values import Values

__all__ = [
    "CAPITAL", "NAMES", "Build", "Buildings", "Built", "CreateRoute", "End", "Expand", "Expanded",
    "Goods", "IncomeCollected", "LandEvent", "LandNumber", "Lands", "Link", "OpenRoute", "Realm",
    "RealmUnited", "Recruit", "Recruited", "Reshape", "Route", "RouteOpened", "Scenario", "Select",
    "Territory", "Values", "capitals", "centre", "cost", "dead_end", "each_turn",
    "expansion_target", "fortunes", "gives", "holdings", "income", "map_view", "neighbours",
    "number_at", "on_the_grid", "receive", "recruits", "route_target", "score", "selected",
    "square_of", "warning",
]  # fmt: skip
