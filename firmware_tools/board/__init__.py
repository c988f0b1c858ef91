"""The firmware. These files run under MicroPython, on the board, as the package `tableside`.

MicroPython does not evaluate annotations, so they cost nothing there. It has no `typing` to import.
"""
