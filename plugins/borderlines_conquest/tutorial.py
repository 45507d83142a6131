"""The first turn of a war, on a small frontier laid out to show each rule once."""

from ecs import Lesson, Tutorial
from plugins.borderlines.api import Build, End, Expand, OpenRoute, Recruit, Select

TUTORIAL = Tutorial(
    (
        Lesson("Storm the red citadel in Larkspur to win. If your castle falls first, you lose."),
        Lesson(
            "A shield shows the army that a land costs. Select Ember Pass to aim at it.",
            Select,
            "select Ember Pass",
        ),
        Lesson("Press Expand border to take it.", Expand, "expand"),
        Lesson(
            "New land is cut off: it pays no tax, and your army cannot defend it. "
            "Press Create route to supply it.",
            OpenRoute,
            "create-route",
        ),
        Lesson(
            "Each soldier eats 1 food a turn, and plains grow the most. Press Build farm.",
            Build,
            "build farm",
        ),
        Lesson(
            "The red arrow is the attack that comes when your turn ends. Select Brine Coast.",
            Select,
            "select Brine Coast",
        ),
        Lesson(
            "Your army pays for whatever the shield cannot stop. Press Build fort.",
            Build,
            "build fort",
        ),
        Lesson("Each barracks recruits once a turn. Press Recruit army.", Recruit, "recruit"),
        Lesson("The card at the top says how the battle will go. Press End turn.", End, "end"),
        Lesson(
            "A host that is held off is broken: red shields drop, and it lies low for a turn. "
            "Strike now, and work toward the citadel."
        ),
    ),
    scenario={
        "gold": 260,
        "army": 26,
        "red_host": 34,
        "red_march": ["Frostmere", "Brine Coast"],
        "frontier": {"capital": "Alder Reach", "citadel": "Larkspur"},
        "routes": [["Alder Reach", "Brine Coast"]],
        "territories": [
            {"name": "Frostmere", "owner": "enemy"},
            {"name": "Gilded Steppe", "owner": "enemy", "terrain": "forest"},
            {"name": "Kestrel Bay", "terrain": "forest"},
        ],
    },
)
