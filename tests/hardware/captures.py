"""Bytes from real readers, as their owners published them on GitHub."""

# Pontiac76/Ultimate_NFC_Curator, WSL_Reader_Info.md
PN532_FIRMWARE = bytes.fromhex("00 00 FF 06 FA D5 03 32 01 06 07 E8 00")

# microbuilder/LPC1343CodeBase, tools/examples/sensors/pn532/ISO14443A_ID/readme.txt
PN532_TAGS = {
    "047BCB51962280": bytes.fromhex("00 00 FF 0F F1 D5 4B 01 01 00 44 00 07 04 7B CB 51 96 22 80 C0 00"),
    "9EB36E66": bytes.fromhex("00 00 FF 0C F4 D5 4B 01 01 00 04 08 04 9E B3 6E 66 A9 00"),
}

EM4100_TAGS = {
    # BruceDevices/firmware, issue 2014
    "000414CD7E": bytes.fromhex("02 30 30 30 34 31 34 43 44 37 45 41 33 03"),
    # espressif/arduino-esp32, issue 1405
    "0D00319CD0": bytes.fromhex("02 30 44 30 30 33 31 39 43 44 30 37 30 03"),
    # esphome/esphome, issue 13753: an ID-20LA
    "0500207B32": bytes.fromhex("02 30 35 30 30 32 30 37 42 33 32 36 43 0D 0A 03"),
    # esphome/issues, issue 3610: the 13-byte form, with a raw checksum
    "0114AE3BBC": bytes.fromhex("02 30 31 31 34 41 45 33 42 42 43 3C 03"),
}

# esprfid/esp-rfid, issue 411, and arendst/Tasmota, issue 9522
EM4100_GHOSTS = [b"\x02%s\x03" % text for text in (b"000000000000", b"000000078F88", b"00F00000F000", b"F000060007F1")]
