"""A game's twin differs only in what one seat cannot see, so that seat must be sent the same.

The twins are worked out from the rules, not from the views that they are there to test.
"""

from collections import Counter
from dataclasses import replace

from games.engine.arithmetic import PRINTED_RULES, total_of
from games.engine.davinci.tiles import is_in_order
from games.engine.history import Entry
from games.engine.mystic.codes import codes_that_fit


def twin(history, seat, rng):
    twins = {"mystic": _mystic_twin, "davinci": _davinci_twin, "teams": _teams_twin}
    return twins[history.game.key](history, seat, rng)


def _mystic_twin(history, seat, rng):
    """Other codes that give the same answers, other unplayed cards and other wrong matches."""
    end = history.latest().state
    rounds = [history.first_shuffle, *(entry.shuffle for entry in history.entries if entry.shuffle)]
    shown = [[Counter() for _ in hands] for hands in rounds]
    wrong = []
    for index, (before, entry, _) in enumerate(history.replay()):
        cards = entry.move.get("cards", [entry.move["card"]] if "card" in entry.move else [])
        if entry.move["do"] == "match" and total_of(cards) != before.state.target:
            wrong.append(index)
        else:
            shown[before.state.round - 1][entry.seat].update(
                PRINTED_RULES.spent_by(cards) if "cards" in entry.move else cards
            )

    def other_hand(hand, played):
        unplayed = [rng.randint(100, 999) for _ in range(len(hand) - played.total())]
        return rng.sample([*played.elements(), *unplayed], len(hand))

    new_rounds = [
        [
            hand if owner == seat else other_hand(hand, shown[number][owner])
            for owner, hand in enumerate(hands)
        ]
        for number, hands in enumerate(rounds)
    ]
    result = replace(history, first_shuffle=new_rounds.pop(0), entries=[])
    position = result.opening()
    for index, entry in enumerate(history.entries):
        move = entry.move
        if entry.seat != seat and move["do"] == "choose":
            codes = codes_that_fit(end.options.palette, end.players[entry.seat].clues)
            move = {"do": "choose", "colors": list(rng.choice(codes))}
        elif entry.seat != seat and index in wrong:
            move = _another_wrong_match(position.state, entry.seat) or move
        result.entries.append(Entry(entry.seat, move, new_rounds.pop(0) if entry.shuffle else None))
        position = result.entries[-1].follow(position)
    return result


def _another_wrong_match(state, seat):
    cards = [card for card in state.players[seat].hand if card not in ("±", state.target)]
    return {"do": "match", "cards": cards[:1]} if cards else None


def _teams_twin(history, seat, rng):
    """Another unbroken code, and for teammates other problems and levels, as right or wrong."""
    end = history.latest().state
    code = list(rng.choice(codes_that_fit(end.palette, [each.clue for each in end.clues])))
    codes_to_come = end.codes
    first_shuffle = history.first_shuffle | ({} if codes_to_come else {"code": code})
    result = replace(history, first_shuffle=first_shuffle, entries=[])
    position = result.opening()
    for _, entry, after in history.replay():
        move, dealt = entry.move, entry.shuffle and dict(entry.shuffle)
        if dealt and "code" in dealt:
            codes_to_come -= 1
            dealt |= {} if codes_to_come else {"code": code}
        if entry.seat not in (seat, None):
            if move["do"] in ("match", "answer"):
                is_right = after.state.players[entry.seat].solved is not None
                move = _answer_to(position.state.players[entry.seat].task, is_right=is_right)
            if dealt and "problem" in dealt:
                dealt["problem"] = _another_problem(dealt["problem"], rng)
        result.entries.append(Entry(entry.seat, move, dealt))
        position = result.entries[-1].follow(position)
    return result


def _another_problem(problem, rng):
    cards, level = rng.sample(range(100, 400), 3), rng.randint(1, 4)
    return {
        "hand": cards if problem["hand"] else [],
        "answer": sum(cards[:2]),
        "solution": cards[:2],
        "level": level,
        "own_level": level,
    }


def _answer_to(task, is_right):
    if task.hand:
        return {"do": "match", "cards": list(task.solution if is_right else task.hand[1:])}
    return {"do": "answer", "text": str(task.answer if is_right else 1)}


def _davinci_twin(history, seat, rng):
    """Unseen tiles of one color swapped around, wherever the rows and missed calls allow it."""
    end = history.latest().state
    slots = [slot for owner, row in enumerate(end.rows) if owner != seat for slot in row]
    unseen = [slot.tile for slot in slots if not slot.face_up] + list(end.pile)
    if end.drawn and end.turn != seat:
        unseen.append(end.drawn)

    swapped = {tile: tile for tile in unseen}
    for _ in range(200 if unseen else 0):
        one, other = rng.choice(unseen), rng.choice(unseen)
        tried = swapped | {one: swapped[other], other: swapped[one]}
        if one.color == other.color and _keeps_every_clue(end, tried):
            swapped = tried

    names = {old.name: new.name for old, new in swapped.items()}

    def renamed(tiles):
        return [names.get(tile, tile) for tile in tiles]

    deal = history.first_shuffle
    entries = [
        replace(entry, move=entry.move | {"row": renamed(entry.move["row"])})
        if "row" in entry.move
        else entry
        for entry in history.entries
    ]
    first_shuffle = {"rows": [renamed(row) for row in deal["rows"]], "pile": renamed(deal["pile"])}
    return replace(history, first_shuffle=first_shuffle, entries=entries)


def _keeps_every_clue(state, swapped):
    return all(
        is_in_order([swapped.get(slot.tile, slot.tile) for slot in row])
        and all(swapped.get(slot.tile, slot.tile).value not in slot.misses for slot in row)
        for row in state.rows
    )
