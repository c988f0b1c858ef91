"""Game night on the touchscreen: players, the history, tonight's standings and those over time."""

from .base import player_ink
from .history import HistoryPage
from .hub import GameNight
from .over_time import OverTimePage
from .players import PlayersPage
from .sharing import BgStatsCode
from .tonight import TonightPage

__all__ = ["BgStatsCode", "GameNight", "HistoryPage", "OverTimePage", "PlayersPage", "TonightPage", "player_ink"]
