"""Makes up manuscripts whose public text is fixed by one seed, and whose secrets are fixed by another."""

import io
import random

from PIL import Image

# Every secret has this in it, and no public text has its letters, so a font's subset would give one away.
MARK = "Þqz"


def png(shade):
    file = io.BytesIO()
    Image.new("L", (400, 200), shade).save(file, "PNG")
    return file.getvalue()


def _word(rng):
    return MARK + "".join(rng.choices("ðþqzxj", k=rng.randint(2, 9)))


def _table(words):
    return "| d4 | Find |\n|--|--|\n" + "\n".join(f"| {roll} | {words()} |" for roll in range(1, 5))


def _secret_block(rng):
    def word():
        return _word(rng)

    name = word()
    inside = rng.choice(
        [
            f"{word()} [{word()}]{{.index}} [grit]{{.index}}^[{word()}] [web](https://example.org/{word()})",
            f'![{word()}](secret.png "{word()}")',
            _table(word),
            f"### Treasure\n\n{word()} [](#room-0)",
            f"{word()}[^{name}]\n\n[^{name}]: {word()}",
        ]
    )
    quoted = "\n".join(f"> {line}" for line in inside.split("\n"))
    return rng.choice(
        [
            f"::: secret\n{inside}\n:::",
            f"::: secret {word()}\n::: read-aloud\n{inside}\n:::\n:::",
            f"> [!secret] {word()}\n{quoted}",
            f"{{{{secret\n{inside}\n}}}}",
            f'<section class="secret">\n\n{word()}\n\n{inside}\n\n</section>',
            f"::: statblock {word()} {{.secret}}\n{inside}\n:::",
            f"{_table(word)}\n{{.secret}}",
            f"![{word()}](secret.png){{.secret}}",
            f"[{word()}^[{word()}]]{{.secret}}",
        ]
    )


def manuscript(public_seed, secret_seed):
    """With a `secret_seed` of None, it is the same text with no secrets at all."""
    public, rng = random.Random(public_seed), random.Random(secret_seed)

    def secret(text):
        return "" if secret_seed is None else text

    def span():
        return secret(rng.choice(["", f" [{_word(rng)}]{{.secret}}", f" [**{_word(rng)}**]{{.secret .index}}"]))

    def public_block(number):
        return [
            f"The door is barred{span()}, and [grit]{{.index}} opens it.^[A note{span()}.]",
            f"::: read-aloud\nYou smell candles{span()}.\n:::",
            f"::: handout A letter{span()}\nCome at dusk.\n:::",
            _table(lambda: f"Bones{span()}") + secret(f"\n| [5]{{.secret}} | [{_word(rng)}]{{.secret}} |"),
            f"![A map{span()}](public.png)",
            f"- Rope{span()}\n" + secret(f"- [{_word(rng)}]{{.secret}}\n") + "- Lamp",
            "See [](#room-1), and " + ("the rest." if secret_seed is None else "[the rest](#hidden).[](#hidden)"),
            f"### Treasure{span()}\n\nA coin.",
        ][number]

    def keyed_map():
        vault, label = _word(rng), _word(rng)
        secret_keys = [
            f"{vault} at 80, 20",
            f"[](#{vault}) at 80, 40",
            f'"[{label}](#{vault})" at 60, 60',
            f'"{label}" at 50, 50 {{.secret}}',
            f'["{label}" at 30, 70]{{.secret}}',
            "[Gate]{.secret} at 70, 70",
        ]
        keys = "".join(f"- {key}\n" for key in rng.sample(secret_keys, len(secret_keys)))
        secret_map = rng.choice(["![](secret.png){.secret}", "::: secret\n![](secret.png)\n:::"])
        return [
            "# The cellars",
            "![The cellars](public.png)",
            f"- Gate at 10, 20\n{secret(keys)}- Well at 40, 80",
            secret(f'{secret_map}\n\n- Well at 5, 5\n- "{label}" at 9, 9'),
            "## Gate\n\nOn to [room #](#well).",
            secret(f"## {vault} {{.secret}}\n\n{label}"),
            "## Well\n\nWet.",
        ]

    kinds = public.sample(range(8), 8)
    files = {"index.md": "---\nbook: {numbered: yes, index: yes, contents: page}\n---\n# The Weir\n"}
    for room in range(2):
        blocks = [f"# Room {room}{span()}"]
        for kind in kinds[room::2]:
            blocks += [secret(_secret_block(rng)), "Then.", public_block(kind)]
        blocks.append(secret(f"## {_word(rng)} {{.secret #hidden}}\n\n{_word(rng)}\n\n### Treasure\n\n{_word(rng)}"))
        files[f"{2 * room + 2}-room.md"] = "\n\n".join(blocks)
    files["6-cellars.md"] = "\n\n".join(keyed_map())
    if secret_seed is not None:
        front = rng.choice(["---\nsecret: yes\n---\n", f"# {_word(rng)} {{.secret}}\n"])
        files[f"{rng.choice('135')}-{_word(rng)}.md"] = f"{front}\n{_word(rng)}"
        files["secret.png"] = png(rng.randrange(100))
    return files | {"public.png": png(200)}
