"""Stands in for lsblk and udisksctl, with a folder as the stick. The real ones are not on the PATH meanwhile."""

import json


def disk(path, mountpoint, transport="usb"):
    volume = {"path": f"{path}1", "tran": None, "fstype": "vfat", "label": "STICK", "mountpoint": mountpoint}
    return {"path": path, "tran": transport, "fstype": None, "label": None, "mountpoint": None, "children": [volume]}


def _program(path, lines):
    path.write_text(f"#!/bin/sh\n{lines}\n")
    path.chmod(0o755)


def plug_in(folder, monkeypatch, disks=None, *, udisks=None):
    """`udisks` is the script of that program. It mounts the stick by copying the file `mounted` to `now`."""
    stick, programs = folder / "stick", folder / "programs"
    for place in (stick, programs):
        place.mkdir(exist_ok=True)
    mounted = [disk("/dev/fake", str(stick))]
    (programs / "now").write_text(json.dumps({"blockdevices": mounted if disks is None else disks}) + "\n")
    (programs / "mounted").write_text(json.dumps({"blockdevices": mounted}) + "\n")
    _program(programs / "lsblk", f'read -r listing < "{programs}/now"; printf "%s" "$listing"')
    if udisks:
        _program(programs / "udisksctl", f'cd "{programs}"; echo "$@" >> calls\n{udisks}')
    monkeypatch.setenv("PATH", str(programs))
    return stick
