"""From a file's text to checked settings."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import ValidationError

from hardware.config.dice import PinDieSettings, PixelsSettings
from hardware.config.document import Document, KeyPath, read_text
from hardware.config.messages import explain, suggest
from hardware.config.settings import (
    ButtonSettings,
    BuzzerSettings,
    Claim,
    DefaultButtonsSettings,
    DeviceSettings,
    EncoderSettings,
    LedsSettings,
    OledSettings,
    SerialDieSettings,
    SerialSettings,
    UsbReaderSettings,
)

FORMAT = 1

SETTINGS: dict[str, type[DeviceSettings]] = {
    "rdm6300": SerialSettings,
    "id12": SerialSettings,
    "pn532": SerialSettings,
    "usb_reader": UsbReaderSettings,
    "serial_die": SerialDieSettings,
    "pixels": PixelsSettings,
    "pin_die": PinDieSettings,
    "button": ButtonSettings,
    "buttons": DefaultButtonsSettings,
    "encoder": EncoderSettings,
    "buzzer": BuzzerSettings,
    "leds": LedsSettings,
    "ssd1306": OledSettings,
    "sh1106": OledSettings,
}


@dataclass(frozen=True)
class Config:
    devices: list[DeviceSettings] = field(default_factory=list)
    document: Document | None = field(default=None, compare=False, repr=False)
    is_exact: bool = False  # no device is to be opened but these
    path: Path | None = field(default=None, compare=False)  # where it is kept, or would be
    problem: str | None = None  # why the file could not be used, where play must go on without it

    @property
    def gpios(self) -> set[int]:
        return {gpio for device in self.devices for gpio in device.gpios}

    @property
    def lists_paired_dice(self) -> bool:
        return any(isinstance(each, PixelsSettings) and not each.address for each in self.devices)

    @property
    def opens_paired_dice(self) -> bool:
        return not self.is_exact or self.lists_paired_dice

    def bound_actions(self) -> list[tuple[str, str]]:
        """Each action that a button can send, after the place that binds it, such as "config.toml line 7"."""
        return [
            (self.document.where(("device", index, key)) if self.document else device.name, action)
            for index, device in enumerate(self.devices)
            for key, action in device.actions()
        ]


def load_config(path: Path) -> Config:
    return replace(parse_config(read_text(path), str(path)), path=path)


def parse_config(text: str, source: str = "config") -> Config:
    document = Document(text, source)
    _check_top_level(document)
    tables = document.data.get("device", [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise document.error(("device",), "each device starts with a [[device]] line, in double brackets.")
    devices = [_read_device(document, ("device", index), table) for index, table in enumerate(tables)]
    _check_claims(document, devices)
    return Config(devices, document)


def _check_top_level(document: Document) -> None:
    version = document.data.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise document.error(("format",), f"must be {FORMAT}.")
    if version > FORMAT:
        raise document.error(("format",), f"{version} is newer than this Tableside reads ({FORMAT}). Update Tableside.")
    for key in document.data:
        if any(key in model.model_fields for model in SETTINGS.values()):
            raise document.error((key,), "belongs under a [[device]] line.")
        if key not in ("format", "device"):
            raise document.error((key,), f"unknown key. {suggest(key, ('device', 'format'))}")


def _read_device(document: Document, path: KeyPath, table: dict[str, object]) -> DeviceSettings:
    if "driver" not in table:
        for key in table:
            if '"driver"' in (hint := suggest(key, ["driver"])):
                raise document.error((*path, key), f"unknown key. {hint}")
        raise document.error((*path, "driver"), f"is missing. Choose from: {', '.join(SETTINGS)}.")
    driver = str(table["driver"]).strip().lower()
    if driver not in SETTINGS:
        raise document.error((*path, "driver"), f'unknown driver "{table["driver"]}". {suggest(driver, SETTINGS)}')
    try:
        return SETTINGS[driver].model_validate({**table, "driver": driver})
    except ValidationError as error:
        key_path, cause = explain(error, SETTINGS[driver])
        raise document.error(path + key_path, cause) from None


def _check_claims(document: Document, devices: list[DeviceSettings]) -> None:
    owners: dict[str, tuple[Claim, str]] = {}
    for index, device in enumerate(devices):
        for claim in device.claims():
            path = ("device", index, claim.key)
            if claim.resource not in owners:
                use = f"for {claim.bus}" if claim.bus else f"as {claim.key}"
                owners[claim.resource] = claim, f"{device.driver} {use} (line {document.line(path)})"
                continue
            first, owner = owners[claim.resource]
            if not (claim.shared and claim.bus == first.bus):
                needed = f", which {claim.bus} needs," if claim.bus else ""
                raise document.error(path, f"{claim.resource}{needed} is already used by {owner}.")
