"""How well and how fast the camera reads dice."""
