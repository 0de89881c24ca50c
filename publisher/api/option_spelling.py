"""Respells the API's arguments, in a message, for someone who typed a command."""

import ast
import re
from contextlib import suppress
from typing import Any

_ARGUMENT = re.compile(r"`([a-z_]+)=([^`]+)`")
_FLAGS = {"options": "--option", "choices": "--set", "fonts": "--font", "classes": "--class"}


def _as_option(argument: re.Match[str]) -> str:
    """The API's `up=2` is the command line's --up 2."""
    flag = _FLAGS.get(argument[1], f"--{argument[1]}")
    value: object = True  # where the message gives only `…`
    with suppress(ValueError, SyntaxError):
        value = ast.literal_eval(argument[2])
    if value is True:
        return flag
    values: Any = [f"{key}={one}" for key, one in value.items()] if isinstance(value, dict) else value
    return " ".join(f"{flag} {one}" for one in (values if isinstance(values, list) else [values]))


def with_options(message: str) -> str:
    return _ARGUMENT.sub(_as_option, message)
