"""Simulated devices. They stand below pyserial, gpiozero and luma.oled, so the drivers run as they do on a Pi."""
