"""Made-up books of every kind of block, on any paper and in any theme. Each word is one of its kind."""

import json
import re
from itertools import count
from random import Random

PAPERS = ("a4", "a5", "a5", "letter", "a6", "6x9in", "70x70mm", "70x300mm", "297x210mm", "400x70mm", "600x600mm")
THEMES = ("plain", "delve", "pamphlet", "signal")
BOXES = ("aside", "example", "rule", "panel", "steps", "statblock")
BOX_ATTRIBUTES = ("", "", "{.wide}", "{.wide}", "{.wide .compact}", "{.compact}", "{across=2}", "{across=4}")
HEADING_ATTRIBUTES = ("", " {fit=page}", " {start=spread}", " {page=dark}", " {page=bare}", " {page=dark fit=page}")
PICTURES = {"square": (300, 300), "tower": (40, 900), "strip": (2000, 60), "page": (420, 595), "dot": (12, 12)}
PLACES = ("", "", ".left", ".right", ".wide", ".fill", ".top", ".bottom", ".page", ".background", ".icon")
PLACES += (".side", ".side .crop", ".spread", ".spread .top", ".spread .bottom")
SIZES = ("", "", "", "width=20mm", "width=900mm", "height=400mm", "width=100%", ".crop", "width=3in height=1in .crop")
ROLES = ("body", "title", "chapter", "section", "cover", "cell", "aside", "footnote", "number", "hint", "folio")


def drawing(width, height):
    size = f'width="{width}" height="{height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><rect {size} fill="#cde"/></svg>'


class GeneratedBook:
    """`files` is a manuscript or a game, and `words` are all that it must print."""

    def __init__(self, seed, is_a_game=False):
        self.random, self.numbers, self.words = Random(seed), count(), []
        self.paper = self.random.choice(PAPERS)
        self.files = {f"{name}.svg": drawing(*size) for name, size in PICTURES.items()}
        self.settings = {"title": self.phrase(self.several(1, 3, 30)), "theme": self.theme(), "book": self.book()}
        self.settings["language"] = self.random.choice(["en"] * 7 + ["he"])
        if is_a_game:
            sections = [self.section() for _ in range(self.random.randint(1, 6))]
            self.files["game.yaml"] = json.dumps(self.settings)
            self.files["book/1.yaml"] = json.dumps({"title": "End", "sections": sections})
        else:
            front = "".join(f"{key}: {json.dumps(value)}\n" for key, value in self.settings.items())
            text = self.blocks(self.random.randint(1, 10), 0)
            self.files["fen.md"] = f"---\n{front}---\n\n# Start\n\nHere.\n\n{text}\n\n# End\n\nDone.\n"

    def several(self, fewest, usual, rare):
        return self.random.randint(fewest, rare if self.random.random() < 0.08 else usual)

    def word(self):
        self.words.append(f"q{next(self.numbers)}z")
        return self.words[-1] + self.random.choices(["", "W" * 12, "m" * 90], [300, 3, 1])[0]

    def phrase(self, length):
        return " ".join(self.word() for _ in range(length))

    def sentence(self, length):
        """Returns a phrase that may end in a note, a link or an icon."""
        ending = self.random.choices(["", "note", "link", "icon"], [12, 1, 1, 1])[0]
        if ending == "note":
            return f"{self.phrase(length)}^[{self.phrase(self.several(1, 12, 400))}]"
        if ending == "link":
            return f"{self.phrase(length)} [{self.phrase(1)}](#end)"
        icon = f" ![]({self.random.choice(list(PICTURES))}.svg){{.icon {self.random.choice(SIZES)}}}"
        return self.phrase(length) + icon * (ending == "icon")

    def theme(self):
        random = self.random
        theme = {"extends": random.choice(THEMES)}
        if random.random() < 0.4:
            theme |= {"columns": random.randint(1, 3), "margin": random.choice([10, 30]), "facing": True}
            theme |= {"binding": random.choice([0, 20]), "wide_chapters": random.random() < 0.5}
        if random.random() < 0.2:
            size = random.choice([7, 13, 18])
            theme["sizes"] = {"smallest": size, "normal": size, "largest": size}
            theme["sizes"] |= {"title": random.choice([2, 8]), "chapter": random.choice([1, 5]), "section": 3}
        if random.random() < 0.2:
            style = {"size": 2, "tracking": 0.3, "rule_weight": 6, "frame": "double", "rule": "both"}
            theme["styles"] = dict.fromkeys(random.sample(ROLES, 2), style)
        return theme

    def book(self):
        random = self.random
        book = {"contents": random.choice(["auto", "compact", "page", "none"]), "index": random.random() < 0.2}
        if random.random() < 0.3:
            book |= {"blurb": self.blocks(self.several(1, 2, 6), 2), "credits": self.blocks(self.several(1, 2, 6), 2)}
        if random.random() < 0.3:
            book |= {"cover": f"{random.choice(list(PICTURES))}.svg", "cover_style": random.choice(["framed", "full"])}
            book |= {"crop": random.random() < 0.5}
        return book

    def section(self):
        random = self.random
        section = {"title": self.phrase(self.several(1, 3, 40)), "text": self.blocks(random.randint(1, 3), 1)}
        if random.random() < 0.7:
            section |= {
                "style": random.choice(BOXES),
                "wide": random.random() < 0.5,
                "across": random.choice([1, 1, 3]),
            }
            section |= {"stats": {self.word(): self.word() for _ in range(self.several(0, 4, 40))}}
        return section

    def blocks(self, many, depth):
        kinds = [self.paragraph] * 4 + [self.heading, self.table, self.picture, self.listing, self.page_break]
        kinds += [self.box, self.box, self.list, self.quotation] if depth < 3 else []
        return "\n\n".join(self.random.choice(kinds)(depth) for _ in range(many))

    def paragraph(self, _):
        return self.sentence(self.several(1, 50, 700))

    def heading(self, depth):
        fit = self.random.choices(HEADING_ATTRIBUTES, [20, 1, 1, 2, 1, 1])[0] * (not depth)
        return f"{'#' * self.random.randint(1, 4)} {self.sentence(self.several(1, 4, 80))}{fit}\n\n{self.phrase(3)}"

    def page_break(self, _):
        return self.random.choice(["\\page", "\\column", "***"])

    def listing(self, _):
        lines = [
            " " * self.several(0, 4, 200) + self.phrase(self.several(1, 4, 40)) for _ in range(self.several(1, 4, 90))
        ]
        return "\n".join(["```", *lines, "```"])

    def list(self, depth):
        marker, nesting = self.random.choice(["- ", "1. ", "123456789. ", "- [ ] "]), self.several(1, 2, 8)
        indent = " " * (2 if marker[0] == "-" else len(marker))
        items = [indent * level + marker + self.sentence(self.several(1, 9, 90)) for level in range(nesting)]
        return "\n\n".join([*items, re.sub(r"(?m)^", indent * nesting, self.blocks(1, depth + 1))])

    def quotation(self, depth):
        return re.sub(r"(?m)^", "> " * self.several(1, 2, 6 if depth else 15), self.blocks(1, 3))

    def table(self, _):
        columns, words = self.several(1, 6, 30), self.several(1, 3, 30)
        rows = [[self.phrase(self.several(1, 2, 40)) for _ in range(columns)], ["-"] * columns]
        for _ in range(self.several(1, 8, 300 // columns)):
            rows.append([self.sentence(self.several(1, words, 2 * words)) for _ in range(columns)])
        attributes = self.random.choice(["", "", "", "\n{.wide}", "\n{fold=4}"])
        return "\n".join(f"| {' | '.join(row)} |" for row in rows) + attributes

    def picture(self, _):
        place, size = self.random.choice(PLACES), self.random.choice(SIZES)
        has_caption = place not in (".fill", ".background", ".icon") and self.random.random() < 0.4
        caption = self.phrase(self.several(2, 6, 300)) if has_caption else ""
        return f"![{caption}]({self.random.choice(list(PICTURES))}.svg){{{place} {size}}}".replace("{ }", "")

    def box(self, depth):
        fence, attributes = ":" * (7 - depth), self.random.choice(BOX_ATTRIBUTES)
        boxes = []
        for _ in range(self.random.randint(1, 4) if "across" in attributes else 1):
            kind, title = self.random.choice(BOXES), self.phrase(self.several(0, 3, 60))
            inside = self.blocks(self.several(1, 3, 12), depth + 1)
            if kind == "statblock":
                stats = self.several(1, 5, 40)
                heads, values = (" | ".join(self.word() for _ in range(stats)) for _ in range(2))
                inside = f"| {heads} |\n|{'-|' * stats}\n| {values} |\n\n{inside}"
            boxes.append(f"{fence} {kind} {title} {attributes}\n{inside}\n{fence}")
        return "\n\n".join(boxes)


def lost_words(words, text):
    """Returns the words that are not in the text, either whole or as fragments that a narrow column broke them into."""
    text = text.lower()
    whole = set(re.findall(r"q\d+z", text))
    fragments = set(re.findall(r"q\d*z?|\d*z|\d+", text)) - whole

    def is_in_fragments(word):
        return not word or any(
            word[:end] in fragments and is_in_fragments(word[end:]) for end in range(1, len(word) + 1)
        )

    return [word for word in words if word not in whole and not is_in_fragments(word)]
