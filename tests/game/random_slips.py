"""Slips of the hand, made at random in a game's files."""

import re

VALUES = (
    *("", "0", "-1", "1.5", "999999999999", "yes", "none", "d6", "0d0", "[]", "{}", "[a, b]", "{a: b}", "[[a]]"),
    *("name", "level", "tables", "options", "row", '"{{ x }}"', '"{{ 1 / 0 }}"', '"[a](#b)"', "|", "*a", "漢", '"\\0"'),
    *("{remove: yes}", "{replace: yes}", "[{id: a}]", "x in tables", "x in 3", "\"'text'\"", '""', "1-2", "../a.png"),
)
_PAIR = re.compile(r"(\w+): ([^,{}\n]+)")


def mutated(text, random):
    lines = text.split("\n")
    at = random.choice([at for at, line in enumerate(lines) if line.strip() and not line.startswith("#")])
    line, pairs = lines[at], list(_PAIR.finditer(lines[at]))
    other = random.choice(_PAIR.findall(text))
    slip = random.choice(
        ["delete", "double", "indent", "cut", *["value", "value", "kind", "kind", "key"] * bool(pairs)]
    )
    if slip in ("value", "kind", "key"):
        start, end = random.choice(pairs).span(1 if slip == "key" else 2)
        new = {"value": other[1], "kind": random.choice(VALUES), "key": other[0]}[slip]
        lines[at] = line[:start] + new + line[end:]
    elif slip == "indent":
        lines[at] = random.choice([" " + line, "  " + line, line.removeprefix(" "), line.removeprefix("  ")])
    elif slip == "cut":
        cut = random.randrange(len(line))
        lines[at] = line[:cut] + line[cut + 1 :]
    else:
        lines[at : at + 1] = [line] * 2 * (slip == "double")
    return "\n".join(lines)
