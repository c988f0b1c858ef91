# shellcheck shell=bash
# Sourced by scripts/install.sh. The firmware's tests run under MicroPython's Unix port, and Debian's is too old.

micropython_version=1.28.0

# mpremote needs the raw prompt, which older Unix ports lack.
has_raw_prompt() { [[ $(printf '\001\002\004' | HOME=/nonexistent "$1" -i -c pass 2>/dev/null) == *"raw REPL"* ]]; }

install_micropython() {
    local venv=$1 conda
    if has_raw_prompt "$venv/bin/micropython"; then return 0; fi
    rm -f "$venv/bin/micropython"
    if has_raw_prompt micropython; then return 0; fi
    if conda=$(command -v micromamba || command -v mamba); then
        say "Installing MicroPython from conda-forge, for the firmware's tests"
        "$conda" create -q -y -p "$venv/micropython" -c conda-forge "micropython>=$micropython_version" &&
            ln -sf ../micropython/bin/micropython "$venv/bin/micropython" && return 0
    fi
    say "The firmware's tests will fail without MicroPython's Unix port, $micropython_version or later." \
        "Put it on PATH, or install micromamba and run this again."
}
