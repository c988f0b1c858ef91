# shellcheck shell=bash
# Sourced by scripts/play and scripts/test: installs what is missing, and nothing when nothing is.
# It talks on standard error and reads no input, since both other streams belong to the command that follows.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
venv=$root/.venv
# shellcheck source=scripts/micropython.sh
source "$root/scripts/micropython.sh"

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null; }
is_pi() { grep -qs 'Raspberry Pi' /proc/device-tree/model; }

# Each of these takes the purpose: play, test, or for the boot test boot and arm.
system_packages() {
    local alsa=libasound2t64
    if grep -Eqs '^VERSION_CODENAME="?(bookworm|jammy)' /etc/os-release; then alsa=libasound2; fi
    echo python3-venv libgl1 libegl1 libgl1-mesa-dri libmtdev1 fontconfig fonts-dejavu-core fonts-noto-cjk espeak-ng "$alsa"
    # Drawing with no desktop, Shut down and USB sticks.
    if [[ -e /etc/rpi-issue ]]; then echo libgbm1 libgles2 polkitd udisks2 python3-evdev; fi
    if is_pi && [[ -e /etc/rpi-issue ]]; then echo python3-lgpio python3-spidev; fi
    if [[ $1 == test ]]; then
        echo xvfb xauth xdotool libnfc-bin poppler-utils dbus-daemon systemd strace libfaketime chromium firefox-esr
    elif [[ $1 == boot ]]; then
        echo debootstrap debian-archive-keyring e2fsprogs dosfstools mtools qemu-system-x86 tesseract-ocr git
    elif [[ $1 == arm ]]; then
        echo qemu-system-arm qemu-user-static binfmt-support device-tree-compiler
    fi
}

# Raspberry Pi OS runs its 32-bit programs on a 64-bit kernel, so uname cannot tell.
refuse_32_bits() {
    [[ $(getconf LONG_BIT) != 32 ]] || fail "This system is 32-bit, and Tableside needs a 64-bit one." \
        "With Raspberry Pi Imager, write Raspberry Pi OS (64-bit) to the card: a Pi 3, 4, 5 or Zero 2 W runs it."
}

missing_packages() {
    local package
    for package in $(system_packages "$1"); do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || echo "$package"
    done
}

install_system_packages() {
    [[ -z ${TABLESIDE_SKIP_APT:-} ]] || return 0
    if ! has apt-get || ! has dpkg-query; then
        [[ -d $venv ]] || say "There is no apt here. If something is missing, install your system's equivalents of:" \
            "$(system_packages "$1" | xargs)"
        return 0
    fi
    local missing as_root=()
    read -ra missing <<<"$(missing_packages "$1" | xargs)"
    ((${#missing[@]})) || return 0
    say "These system packages are missing: ${missing[*]}"
    if [[ $(id -u) != 0 ]]; then
        has sudo || fail "There is no sudo here. As root, run: apt-get install ${missing[*]}" \
            $'\nOr set TABLESIDE_SKIP_APT=1 to go on without them.'
        say "They will be installed with sudo apt-get, which may ask for your password."
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq || say "The package lists could not be updated: trying with the old ones."
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" ||
        fail "They could not be installed. Check the network, or set TABLESIDE_SKIP_APT=1 to go on without them."
}

make_venv() {
    local python=python3 options=(--clear)
    if is_pi; then
        # lgpio and spidev come from the system, built for its own Python.
        python=/usr/bin/python3
        options+=(--system-site-packages)
    fi
    python=${PYTHON:-$python}
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null ||
        fail "Tableside needs Python 3.11 or later, and $python is missing or older. Name another with PYTHON=..."
    say "Making a Python environment in $venv"
    "$python" -m venv "${options[@]}" "$venv" || fail "The environment could not be made."
}

# An environment breaks when its folder moves or the system's Python is upgraded.
venv_works() {
    grep -qsF "$venv/bin/python" "$venv/bin/pip" && "$venv/bin/python" -m pip --version >/dev/null 2>&1
}

fingerprint() {
    { echo "$root"; "$venv/bin/python" -V; cat "$root/pyproject.toml" "$root/constraints.txt"; } 2>&1 | cksum
}

is_installed() { [[ -x $venv/bin/companion && $(cat "$venv/installed-for-$1" 2>/dev/null) == "$(fingerprint)" ]]; }

install_python_packages() {
    if is_installed test || is_installed "$1"; then return 0; fi
    venv_works || make_venv
    local project='.[web]'
    [[ $1 != test ]] || project='.[test]'
    say "Installing Tableside and the Python packages that it needs"
    (cd "$root" && "$venv/bin/python" -m pip install -q --disable-pip-version-check -c constraints.txt -e "$project") ||
        fail "The Python packages could not be installed. Check the network, and run this again."
    # The tests' independent client for the simulated RC522. It asks for RPi.GPIO and spidev, which they stand in for.
    [[ $1 != test ]] || "$venv/bin/python" -m pip install -q --disable-pip-version-check --no-deps pi-rc522==2.3.0 ||
        fail "pi-rc522 could not be installed. Check the network, and run this again."
    (cd "$root" && "$venv/bin/python" -m compileall -q companion firmware_tools hardware ui) || true # a quicker first start
    fingerprint >"$venv/installed-for-$1"
}

install_camera() {
    if is_installed test || is_installed camera; then return 0; fi
    say "Installing what the camera needs"
    (cd "$root" && "$venv/bin/python" -m pip install -q --disable-pip-version-check -c constraints.txt -e '.[camera]') ||
        { say "That could not be installed, so the camera will not work. Check the network."; return 0; }
    fingerprint >"$venv/installed-for-camera"
} </dev/null >&2

install_for() {
    refuse_32_bits
    install_system_packages "$1"
    install_python_packages "$1"
    if [[ $1 == test ]]; then install_micropython "$venv"; fi
} </dev/null >&2
