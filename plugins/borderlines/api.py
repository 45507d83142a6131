"""What mods of Borderlines may import. Functions marked `@rule` can be wrapped."""

from plugins.borderlines.atlas import CAPITAL, NAMES, centre, neighbours
from plugins.borderlines.components import (
    Buildings,
    LandNumber,
    Lands,
    Realm,
    Route,
    Territory,
    selected,
)
from plugins.borderlines.rules.borders import (
    Expand,
    Expanded,
    RealmUnited,
    Recruit,
    Recruited,
    expansion_target,
    recruits,
)
from plugins.borderlines.rules.building import Build, Built
from plugins.borderlines.rules.economy import End, IncomeCollected, income
from plugins.borderlines.rules.land import Reshape, Select
from plugins.borderlines.rules.outlook import dead_end, warning
from plugins.borderlines.rules.trade import CreateRoute, Link, RouteOpened
from plugins.borderlines.rules.treasury import Goods, cost, holdings, receive
from plugins.borderlines.values import Values

__all__ = [
    "CAPITAL", "NAMES", "Build", "Buildings", "Built", "CreateRoute", "End", "Expand", "Expanded",
    "Goods", "IncomeCollected", "LandNumber", "Lands", "Link", "Realm", "RealmUnited", "Recruit",
    "Recruited", "Reshape", "Route", "RouteOpened", "Select", "Territory", "Values", "centre",
    "cost", "dead_end", "expansion_target", "holdings", "income", "neighbours", "receive",
    "recruits", "selected", "warning",
]  # fmt: skip
