"""Rewrites the API's arguments in a message as command-line options: `up=2` becomes --up 2."""

import ast
import re

_ARGUMENT = re.compile(r"`([a-z_]+)=([^`]+)`")
_IRREGULAR_OPTIONS = {
    "options": "--option",
    "choices": "--set",
    "fonts": "--font",
    "classes": "--class",
    "audience": "--for",
}


def spell_as_options(message: str) -> str:
    """Returns the message with each `name=value` between backticks spelt as the command line has it."""
    return _ARGUMENT.sub(_as_option, message)


def _as_option(argument: re.Match[str]) -> str:
    name, literal = argument.groups()
    option = _IRREGULAR_OPTIONS.get(name, f"--{name}")
    try:
        value = ast.literal_eval(literal)
    except (ValueError, SyntaxError):  # the message gives only `…`
        return option
    if value is True:
        return option
    if isinstance(value, dict):
        return " ".join(f"{option} {key}={item}" for key, item in value.items())
    return " ".join(f"{option} {item}" for item in (value if isinstance(value, list) else [value]))
