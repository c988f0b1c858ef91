"""What is kept on disk: one SQLite file in the data folder. Its tables are private."""

from .database import Database, StoreError, TableLock
from .journal import GameSummary, Journal, OpenGame
from .preferences import Binding, Preferences

__all__ = ["Binding", "Database", "GameSummary", "Journal", "OpenGame", "Preferences", "StoreError", "TableLock"]
