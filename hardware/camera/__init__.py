"""Pictures in, dice out. Only `sources` touches a device. Most of it needs the `camera` extra."""
