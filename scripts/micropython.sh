# shellcheck shell=bash
# Sourced by scripts/install.sh. The firmware's tests run under MicroPython's Unix port, which Debian 12 does not have.

# mpremote needs the raw prompt, which older Unix ports lack.
has_raw_prompt() { [[ $(printf '\001\002\004' | HOME=/nonexistent "$1" -i -c pass 2>/dev/null) == *"raw REPL"* ]]; }

install_micropython() {
    local venv=$1
    if has_raw_prompt "$venv/bin/micropython" || has_raw_prompt micropython; then return 0; fi
    if has micromamba; then
        say "Installing MicroPython from conda-forge, for the firmware's tests"
        micromamba create -q -y -p "$venv/micropython" -c conda-forge 'micropython>=1.29' &&
            ln -sf ../micropython/bin/micropython "$venv/bin/micropython" && return 0
    fi
    say "The firmware's tests will fail without MicroPython's Unix port, 1.29 or later." \
        "Put it on PATH, or install micromamba and run this again."
}
