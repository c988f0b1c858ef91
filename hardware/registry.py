"""Every driver, under the name that a config gives it. A class is imported only once a config asks for it."""

from dataclasses import dataclass
from enum import Enum, auto
from pkgutil import resolve_name
from typing import Any


class Job(Enum):
    """What a device does for the table. The rest of Tableside asks for devices by this, and not by name."""

    READER = auto()
    WIRED_DIE = auto()
    SERIAL_DIE = auto()
    BLUETOOTH_DIE = auto()  # these share one driver, for the radio
    CAMERA = auto()
    CONTROL = auto()
    BUZZER = auto()
    LEDS = auto()
    DISPLAY = auto()


@dataclass(frozen=True)
class Kind:
    """One kind of device. Its two classes are given as "module:Class", under hardware.config and hardware.drivers."""

    job: Job
    settings: str
    driver: str

    def settings_class(self) -> Any:
        return resolve_name(f"hardware.config.{self.settings}")

    def driver_class(self) -> Any:
        return resolve_name(f"hardware.drivers.{self.driver}")


# For code that has to write a config entry, or tell two kinds of one job apart.
RDM6300 = "rdm6300"
ID12 = "id12"
PN532 = "pn532"
MFRC522 = "mfrc522"
USB_READER = "usb_reader"
SERIAL_DIE = "serial_die"
PIXELS = "pixels"
PIN_DIE = "pin_die"
CAMERA = "camera"
BUTTON = "button"
BUTTONS = "buttons"
ENCODER = "encoder"
BUZZER = "buzzer"
LEDS = "leds"
SSD1306 = "ssd1306"
SH1106 = "sh1106"

KINDS = {
    RDM6300: Kind(Job.READER, "readers:Rdm6300Settings", "em4100:Rdm6300"),
    ID12: Kind(Job.READER, "readers:Id12Settings", "em4100:Id12"),
    PN532: Kind(Job.READER, "readers:Pn532Settings", "pn532:Pn532"),
    MFRC522: Kind(Job.READER, "readers:Mfrc522Settings", "mfrc522:Mfrc522"),
    USB_READER: Kind(Job.READER, "readers:UsbReaderSettings", "usb_reader:UsbReader"),
    SERIAL_DIE: Kind(Job.SERIAL_DIE, "dice:SerialDieSettings", "serial_die:SerialDie"),
    PIXELS: Kind(Job.BLUETOOTH_DIE, "dice:PixelsSettings", "pixels:PixelsRadio"),
    PIN_DIE: Kind(Job.WIRED_DIE, "dice:PinDieSettings", "pin_die:PinDie"),
    CAMERA: Kind(Job.CAMERA, "camera:CameraSettings", "camera:Camera"),
    BUTTON: Kind(Job.CONTROL, "controls:ButtonSettings", "buttons:Buttons"),
    BUTTONS: Kind(Job.CONTROL, "controls:DefaultButtonsSettings", "buttons:Buttons"),
    ENCODER: Kind(Job.CONTROL, "controls:EncoderSettings", "buttons:Encoder"),
    BUZZER: Kind(Job.BUZZER, "outputs:BuzzerSettings", "buzzer:Buzzer"),
    LEDS: Kind(Job.LEDS, "outputs:LedsSettings", "leds:Leds"),
    SSD1306: Kind(Job.DISPLAY, "outputs:OledSettings", "oled:Oled"),
    SH1106: Kind(Job.DISPLAY, "outputs:OledSettings", "oled:Oled"),
}
