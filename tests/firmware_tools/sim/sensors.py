"""The two accelerometers, register by register. They give nothing, or the wrong scale, unless they are set up right."""

import struct


class Chip:
    def __init__(self, address):
        self.address = address
        self.force = (0.0, 0.0, 1.0)  # in g
        self.power_on()

    def power_on(self):
        self.registers = bytearray(128)
        for register, value in self.AT_RESET.items():
            self.registers[register] = value

    def counts(self, per_g):
        return [max(-32768, min(32767, round(axis * per_g))) for axis in self.force]


class Lis3dh(Chip):
    AT_RESET = {0x0F: 0x33, 0x20: 0x07}  # noqa: RUF012

    def __init__(self, address=0x18):
        super().__init__(address)

    @property
    def is_on(self):
        return self.registers[0x20] >> 4 != 0

    def _places(self, register, count):
        return [(register & 0x7F) + (step if register & 0x80 else 0) for step in range(count)]

    def read(self, register, count):
        if self.is_on:
            control_1, control_4 = self.registers[0x20], self.registers[0x23]
            bits = 8 if control_1 & 0x08 else 12 if control_4 & 0x08 else 10
            counts = self.counts((16000, 8000, 4000, 1333)[control_4 >> 4 & 3])
            counts = [(count >> 16 - bits << 16 - bits) * (control_1 >> axis & 1) for axis, count in enumerate(counts)]
            self.registers[0x28:0x2E] = struct.pack(">3h" if control_4 & 0x40 else "<3h", *counts)
        return [self.registers[place] for place in self._places(register, count)]

    def write(self, register, data):
        for place, value in zip(self._places(register, len(data)), data, strict=True):
            self.registers[place] = value


class Mpu6050(Chip):
    AT_RESET = {0x75: 0x68, 0x6B: 0x40}  # noqa: RUF012

    def __init__(self, address=0x68):
        super().__init__(address)

    @property
    def is_on(self):
        return not self.registers[0x6B] & 0x40 and not self.registers[0x6C] & 0x38

    def read(self, register, count):
        if self.is_on:
            self.registers[0x3B:0x41] = struct.pack(">3h", *self.counts(16384 >> (self.registers[0x1C] >> 3 & 3)))
        return list(self.registers[register : register + count])

    def write(self, register, data):
        if register == 0x6B or not self.registers[0x6B] & 0x40:  # asleep, it takes nothing else
            self.registers[register : register + len(data)] = data
