from .pi import pi

__all__ = ["pi"]
