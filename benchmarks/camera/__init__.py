"""How well and how fast the camera reads dice."""

import ui.cli  # noqa: F401  (it sets NumPy up as the product does)
