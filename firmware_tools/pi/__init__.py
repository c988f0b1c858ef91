"""Turns Raspberry Pi OS into an appliance that boots into Tableside, and back."""
