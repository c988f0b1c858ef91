"""The real dice that the table knows."""

from companion.store import Database


class DiceBox:
    def __init__(self, database: Database) -> None:
        self._database = database
