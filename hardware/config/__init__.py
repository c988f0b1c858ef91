"""The TOML file that says which devices are connected. docs/devices.md is its manual."""

from hardware.config.document import ConfigError
from hardware.config.load import Config, load_config, parse_config

__all__ = ["Config", "ConfigError", "load_config", "parse_config"]
