"""Loading and saving games for the visitor of the current request."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from flask import Flask, current_app, g

from webapp.rules import DeckSource, Game
from webapp.saves.cookie import SaveCookie
from webapp.saves.folder import prepare_folder, stored_key
from webapp.saves.ledger import FailFast, Ledger
from webapp.saves.save import Row, Save
from webapp.saves.seal import Seal
from webapp.saves.sqlite_ledger import LEDGER_FILE, SqliteLedger
from webapp.settings import BadSetting, Settings

AnyGame = TypeVar("AnyGame", bound=Game[Any])

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


@dataclass(frozen=True)
class Slot(Generic[AnyGame]):
    """A game's place in the save: its name there, its class, and how it opens for a new player."""

    name: str
    kind: type[AnyGame]
    opening: Callable[[DeckSource, Settings], AnyGame]


class Store:
    """An app's saves. The cookie is the save, and the ledger guards it against older cookies."""

    def __init__(self, app: Flask, settings: Settings) -> None:
        if not (settings.secret_key and settings.ledger_url):
            prepare_folder(settings.data_dir)
        key = settings.secret_key or stored_key(settings.data_dir)
        self.settings = settings
        self.ledger: Ledger = FailFast(_open_ledger(settings))
        self._cookie = SaveCookie(app, key, settings.secret_key_fallbacks)
        self.seal = Seal([key, *settings.secret_key_fallbacks])
        app.extensions["fairdeal"] = self

    def load(self, slot: Slot[AnyGame]) -> tuple[AnyGame, int]:
        """Give a game and its step. A first visit gets an id and a root, and nothing else."""
        save = self._save()
        if save is None:
            save = g.save = Save()
            self._cookie.write(save.to_bytes())
        return self._game(save, slot)

    def peek(self, slot: Slot[AnyGame]) -> AnyGame:
        """Give a game to read from, without giving a first visitor a cookie."""
        return self._game(self._save() or Save(), slot)[0]

    def advance(self, slot: Slot[AnyGame], game: AnyGame, step: int) -> bool:
        """Save `game` as the move after the loaded `step`, unless another move came first."""
        save: Save = g.save
        row = save.games[slot.name] = Row(step + 1, _encode(game.snapshot()))
        packed = save.to_bytes()
        del g.save
        if not self.ledger.advance(save.player, {slot.name: row}):
            return False
        self._cookie.write(packed)
        return True

    def _save(self) -> Save | None:
        if "save" not in g:
            brought = self._cookie.read()
            g.save = brought and self._caught_up(brought)
        save: Save | None = g.save
        return save

    def _caught_up(self, save: Save) -> Save:
        # Every game, not only the one asked for: the next move then mends a cookie that
        # another tab overwrote.
        for name, row in self.ledger.read(save.player).items():
            if name not in save.games or row.step >= save.games[name].step:
                save.games[name] = row.current()
        return save

    def _game(self, save: Save, slot: Slot[AnyGame]) -> tuple[AnyGame, int]:
        source = DeckSource(save.root, slot.name, self.settings.stacked_cards)
        row = save.games.get(slot.name)
        if row is None:
            return slot.opening(source, self.settings), 0
        return slot.kind.restore(json.loads(row.snapshot), source), row.step


def store() -> Store:
    """Give the saves of the current app."""
    found: Store = current_app.extensions["fairdeal"]
    return found


def _open_ledger(settings: Settings) -> Ledger:
    if not settings.ledger_url:
        return SqliteLedger(settings.data_dir / LEDGER_FILE)
    try:
        from webapp.saves.redis_ledger import RedisLedger
    except ImportError:
        raise BadSetting("LEDGER_URL", 'It needs the redis extra: pip install ".[redis]"') from None
    try:
        return RedisLedger(settings.ledger_url)
    except ValueError:
        # The library's own message could quote a password.
        raise BadSetting("LEDGER_URL", "It must look like redis://host:6379/0.") from None
