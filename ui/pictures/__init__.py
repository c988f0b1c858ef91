"""Charts, the recap and the QR code, drawn with Pillow so that the touchscreen and a saved file show the same."""
