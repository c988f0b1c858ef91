"""Long runs that try to make Tableside lose a game. docs/reliability.md has the methods and the figures."""


class Broken(Exception):
    """The product broke a promise."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Broken(otherwise)
