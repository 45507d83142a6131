"""The run in words: what comes next, the lines under the text board, and why a hint is good."""

from ecs import Command, Reader
from plugins.siege import api as siege
from plugins.siege_campaign.rules.powers import Use
from plugins.siege_campaign.rules.reach import ambushes
from plugins.siege_campaign.rules.relics import Choose, partners
from plugins.siege_campaign.rules.strikes import also_slain, moves_again
from plugins.siege_campaign.run import Kit, Run, boss_of, is_boss, last_wave
from plugins.siege_campaign.values import Values

_WHY_USE = {
    "swap": "Your King has no safe move, and is safe there.",
    "smite": "It is the greatest danger in reach, and the relic is renewed with each wave.",
    "refresh": "It has more to do in this turn, and the relic is renewed with each wave.",
    "convert": "You gain a piece and they lose one, and the relic is renewed with each wave.",
}


def outlook(world: Reader) -> str:
    run, values = world.one(Run), world.values(Values)
    if world.progress.over:
        return f"{'Won' if world.progress.result == 'won' else 'Lost'} in wave {run.wave}."
    if not run.age:
        where = "with a second line behind it" if run.reserve else "on the marked squares"
        return f"{values.companies[run.company].name} lands next round, {where}."
    rounds = 1 if run.landings else siege.rounds_to_next_wave(world)
    if run.lives:
        ban = f"No {run.banned} may capture. " if run.banned else ""
        return f"{ban}Reinforcements {'next round' if rounds == 1 else f'in {rounds} rounds'}."
    if run.landings:
        return "Its second line lands next round, on the marked squares."
    more = len(world.index(siege.Board).armies["red"]) - run.breaks_at
    if world.values(siege.Values).fog:
        aim = f"Cut them down to {run.breaks_at}"
    elif more > 0:
        aim = f"Take {more} more to break this wave"
    else:
        return "They are broken, and flee when you end the turn."
    last = "this round" if rounds <= 2 else f"{rounds - 1} rounds"
    return f"{aim}." if run.wave == last_wave(world) else f"{aim}, or hold out for {last}."


def text(world: Reader) -> str:
    run, values = world.one(Run), world.values(Values)
    lines = [f"Wave {run.wave} of {last_wave(world)}. {outlook(world)}"]
    if kind := boss_of(world, run.wave):
        boss, letter = values.bosses[kind], world.values(siege.Values).pieces[kind].letter
        lives = f", lives {run.lives}" if run.lives else ""
        lines.append(f"{boss.name} ({letter}{lives}): {boss.about}")
    listed = {
        "Landing": [f"{one.kind} {one.at[0]},{one.at[1]}" for one in run.landings],
        "Shelled": [f"{x},{y}" for x, y in run.shelled],
        "Relics": [name + " (spent)" * (name in run.spent) for name in run.relics],
    }
    lines += [f"{title}: {'; '.join(items)}" for title, items in listed.items() if items]
    for name in run.offer:
        relic = values.relics[name]
        lines.append(f"choose {name}: {relic.about} {relic.price}".strip())
    return "\n".join(lines)


def why(view: Reader, command: Command) -> str | None:
    match command:
        case Choose(name):
            relic = view.values(Values).relics[name]
            if others := partners(view, relic):
                return f"It works with your {others[0].name}."
            if relic.piece and (count := siege.count(view, relic.piece)) > 1:
                return f"You have {count} {relic.piece}s to make use of it."
            return "It suits the army that you have."
        case Use(name):
            return _WHY_USE[view.index(Kit).held[name].effect]
        case siege.Move():
            return _why_move(view, command)
    return None


def _why_move(view: Reader, move: siege.Move) -> str | None:
    board, run = view.index(siege.Board), view.one(Run)
    kind, prey = board.pieces[move.start].kind, board.pieces.get(move.to)
    if prey:
        if is_boss(view, prey.kind):
            return "It is the boss's last life." if run.lives == 1 else "It costs the boss a life."
        if slain := also_slain(view, kind, move.start, move.to):
            return f"Your {slain[0][1].name} kills {len(slain)} more."
        again = moves_again(view, kind, move.to)
        return f"Your {again.name} lets it move again." if again else None
    if kind == siege.KING and ambushes(view, move.start):
        return "If one enemy steps aside, the one behind it takes your King."
    if move.start in siege.perils(view) or board.armies["red"].keys() & set(
        siege.attackers(view, move.start)
    ):
        return None
    covered = siege.attacks(view, kind, move.to)
    for one in run.landings:
        if one.at == move.to:
            return f"The {one.kind} that lands there dies on your stakes."
        if one.at in covered:
            return f"From there it can take the {one.kind} as soon as that lands."
    return None
