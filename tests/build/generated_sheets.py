"""Made-up games with every kind of panel, on sheets, in packets and on cards. Each word is one of its kind."""

import json
from itertools import count
from random import Random

from tests.build.generated_books import PICTURES, THEMES, drawing

PAPERS = ("a4", "a4", "letter", "a5", "a6", "70x70mm", "70x300mm", "297x210mm", "400x70mm", "180x180mm")
CARD_SIZES = ("poker", "tarot", "index", "mini", "25x25mm", "120x30mm", "10x60mm")
ROLES = ("body", "name", "number", "label", "hint", "panel_title", "cell", "table_head", "foot", "seal", "title")


class GeneratedSheets:
    """`files` is a game, and `words` are all that its sheet must print."""

    def __init__(self, seed):
        self.random, self.numbers, self.words = Random(seed), count(), []
        random = self.random
        self.paper, self.event = random.choice(PAPERS), self.phrase(self.several(0, 2, 20))
        name = self.phrase(self.several(1, 2, 12))
        sheet = {"frame": random.random() < 0.5, "landscape": random.random() < 0.2}
        sheet["panels"] = [self.heading(), *(self.panel() for _ in range(self.several(1, 4, 12)))]
        sheet |= {"pages": [self.own_page()]} if random.random() < 0.2 else {}
        printed = list(self.words)
        documents = {
            "game": {"title": self.phrase(self.several(1, 2, 20)), "theme": self.theme()},
            "tables/all": {"names": [name], "things": [{"name": self.phrase(2)} for _ in range(3)]},
            "character": {"steps": [{"pick": "name", "from": "tables.names"}]},
            "sheet": sheet,
            "packet": self.packet(),
            "decks": {"things": self.deck()},
        }
        documents["game"]["language"] = random.choice(["en"] * 7 + ["he"])
        self.files = {f"{name}.yaml": json.dumps(document) for name, document in documents.items()}
        self.files |= {f"{name}.svg": drawing(*size) for name, size in PICTURES.items()}
        self.words = printed

    def several(self, fewest, usual, rare):
        return self.random.randint(fewest, rare if self.random.random() < 0.06 else usual)

    def phrase(self, length):
        words = [f"q{next(self.numbers)}z" for _ in range(length)]
        self.words += words
        return " ".join(word + self.random.choices(["", "W" * 12, "m" * 60], [200, 3, 1])[0] for word in words)

    def perhaps(self, **lengths):
        """Returns some of these keys, each with a phrase of about that length."""
        chosen = [key for key in lengths if self.random.random() < 0.5]
        return {key: self.phrase(self.several(1, lengths[key], 10 * lengths[key])) for key in chosen}

    def picture(self):
        return f"{self.random.choice(list(PICTURES))}.svg"

    def theme(self):
        random = self.random
        theme = {"extends": random.choice(THEMES), "sizes": {"sheet": random.choice([8, 10, 12])}}
        if random.random() < 0.2:
            theme["styles"] = {role: {"size": 2, "tracking": 0.3, "rule_weight": 6} for role in random.sample(ROLES, 2)}
        return theme

    def heading(self):
        heading = {
            "name": "{{ name }}",
            "portrait": self.random.random() < 0.5,
            **self.perhaps(over=2, under=4, text=9),
        }
        heading["blanks"] = [{"label": self.phrase(1)} for _ in range(self.several(0, 2, 9))]
        return {"heading": heading | ({"picture": self.picture()} if self.random.random() < 0.3 else {})}

    def panel(self):
        random = self.random
        kind = random.choice([self.cards, self.table, self.slots, self.entries, self.tracks, self.lines, self.art])
        return kind() | {"width": random.choice([100, 100, 50, 50, 30, 15])} | self.perhaps(title=2)

    def cards(self):
        random, cards = self.random, []
        for _ in range(self.several(1, 5, 20)):
            card = {"label": self.phrase(self.several(1, 2, 9)), **self.perhaps(value=1, note=3)}
            card |= {"shape": random.choice(["box", "shield", "hexagon", "circle", "heart"])}
            card |= random.choice([{}, {}, {"current": True}, {"boxes": self.several(1, 9, 200)}, {"badge": "12"}])
            cards.append(card | {"width": random.choice([1, 1, 0.1, 3, 100])})
        return {"cards": cards}

    def columns(self):
        random, columns = self.random, []
        for _ in range(self.several(1, 3, 9)):
            column = {"text": self.phrase(self.several(1, 3, 30)), **self.perhaps(note=2)}
            column |= {"style": random.choice(["plain", "strong", "big"]), "align": random.choice(["left", "right"])}
            columns.append(column | random.choice([{}, {}, {"boxes": self.several(1, 6, 90)}, {"width": 1}]))
        return columns

    def table(self):
        columns = [column | self.perhaps(head=2) for column in self.columns()]
        columns += [{"pips": 2, "of": self.several(3, 6, 20)}] * (self.random.random() < 0.3)
        return {"table": {"for_each": "thing in tables.things", "columns": columns, "rows": self.several(0, 5, 50)}}

    def slots(self):
        table = {"for_each": "thing in tables.things", "columns": self.columns(), "takes": self.several(1, 2, 9)}
        return {"table": table, "slots": self.random.randint(1, 6), "capacity": self.several(1, 9, 90)}

    def entries(self):
        random, entries = self.random, []
        for _ in range(self.several(1, 4, 30)):
            entry = {"text": self.phrase(self.several(1, 20, 400)), **self.perhaps(name=2)}
            entry |= random.choice([{}, {}, {"ticked": True}, {"boxes": self.several(1, 6, 200)}])
            entries.append(entry | {"style": random.choice(["plain", "plain", "lead", "aside", "row"])})
        return {"entries": entries, "columns": random.randint(1, 4)}

    def tracks(self):
        tracks = []
        for _ in range(self.several(1, 3, 12)):
            track = {"shape": self.random.choice(["boxes", "circles", "clock"]), **self.perhaps(label=2, note=3)}
            if self.random.random() < 0.3:
                track["marks"] = str([self.phrase(self.several(1, 1, 4)) for _ in range(self.several(2, 4, 12))])
            else:
                track["boxes"] = self.several(2, 8, 24 if track["shape"] == "clock" else 200)
            tracks.append(track)
        return {"tracks": tracks}

    def lines(self):
        return {"lines": self.several(1, 4, 50)}

    def art(self):
        return {"picture": self.picture(), "height": self.random.choice([5, 40, 150])}

    def own_page(self):
        """Its boxes may reach any edge of the background, and its foot may lie anywhere."""
        random = self.random
        width = random.choice([60, 190, 209, 900])
        height = width * PICTURES["page"][1] // PICTURES["page"][0]
        corners = [(random.choice([0, width - 50]), random.choice([0, height - 20])) for _ in range(2)]
        values = [{"label": "Word", "text": self.phrase(1), "at": [*corner, 50, 20]} for corner in corners]
        foot = {"foot": [random.choice([0, width - 30]), random.choice([0, height - 3]), random.choice([5, 30]), 3]}
        return {"background": "page.svg", "width": width, "values": values} | random.choice([{}, foot])

    def packet(self):
        columns = [{"id": f"c{index}", "head": self.phrase(1)} | one for index, one in enumerate(self.columns())]
        details = [{"name": self.phrase(1), "text": self.phrase(self.several(1, 9, 300))}]
        roster = {"columns": columns} | self.random.choice([{}, {"details": details}])
        return {"roster": roster, "tent": self.perhaps(under=4) | self.random.choice([{}, self.cards()])}

    def deck(self):
        random = self.random
        face = {"name": "{{ thing }}", "panels": [self.panel() for _ in range(random.randint(0, 2))]}
        face |= self.perhaps(over=1, under=2, foot=2) | random.choice([{}, {"picture": self.picture()}])
        return {"for_each": "thing in tables.things", "size": random.choice(CARD_SIZES), "front": face, "back": face}
