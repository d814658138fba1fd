"""Seeded solo games, written down through the released API alone.

tests/data/playthroughs.json holds what release 8bf644a gave: `python playthroughs.py`, run with
that release first on the path, prints it again.
"""

import hashlib
import json
import random
import re

from webapp.rules import DeckSource
from webapp.rules.blackjack import Blackjack, Rules
from webapp.rules.gofish import GoFish
from webapp.rules.hilo import HiLo

HILO_FIELDS = "first second fresh guess right streak wins chances cards_left legal fairness"
GOFISH_FIELDS = "hand fresh you opponents pond ranks askable hint outcome events legal fairness"
BLACKJACK_FIELDS = "hands dealer active results net next_bet events seen legal fairness"
# Later releases add these words to a status.
ADDED_WORDS = re.compile(r"You made the book of .*?! | and a player| in all|Hand \d busts\. ")


def hilo_move(game, rng):
    legal = game.legal_moves()
    (move,) = rng.choices(legal, [1 if each in ("first", "second") else 0.01 for each in legal])
    options = {"carry": rng.random() < 0.6, "show_chances": rng.random() < 0.5}
    guess = {"guess": rng.choice(("higher", "lower"))}
    return game.apply(move, **{"second": guess, "options": options}.get(move, {}))


def gofish_move(game, rng):
    view = game.view()
    if view.outcome:
        return game.apply("new", opponents=rng.randint(1, 3), level=rng.choice(("easy", "sharp")))
    if rng.random() < 0.1:
        return game.apply("hint")
    return game.apply("ask", rank=rng.choice(view.ranks), opponent=rng.choice(view.askable))


def blackjack_move(game, rng):
    legal = [move for move in game.legal_moves() if move not in ("reset", "shuffle")]
    (move,) = rng.choices(legal, [{"bet": 20, "split": 20}.get(each, 1) for each in legal])
    rules = Rules(decks=1, penetration=0.9, resplit_aces=rng.random() < 0.5)
    details = {"bet": {"amount": "2.50"}, "change_rules": {"rules": rules}}
    return game.apply(move, **details.get(move, {}))


GAMES = {
    "hilo": (HiLo, hilo_move, HILO_FIELDS),
    "gofish": (GoFish, gofish_move, GOFISH_FIELDS),
    "blackjack": (Blackjack, blackjack_move, BLACKJACK_FIELDS),
}


def playthrough(name, seed, moves=200):
    """Give, every 25 moves, the snapshot, the status and a digest of every view and save so far."""
    kind, any_move, fields = GAMES[name]
    source = DeckSource(b"%d" % seed, name, "AS AS KH 2C 2D" if seed % 4 == 3 else "")
    game = kind.start(shoe=source) if kind is Blackjack else kind.start(source)
    rng, digest, points = random.Random(seed), hashlib.sha256(), []
    for move in range(1, moves + 1):
        game = any_move(game, rng)
        view, saved = game.view(), json.dumps(game.snapshot())
        status = ADDED_WORDS.sub("", view.status)
        digest.update(repr([saved, status, *[getattr(view, f) for f in fields.split()]]).encode())
        if move % 25 == 0:
            points.append([saved, status, digest.hexdigest()[:16]])
            game = kind.restore(json.loads(saved), source)
    return points


if __name__ == "__main__":
    print(json.dumps({name: [playthrough(name, s) for s in range(4)] for name in GAMES}, indent=1))
