"""Boards that run the firmware under real MicroPython, with simulated sensors, radio and time."""
