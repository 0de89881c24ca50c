"""Games made up from a seed, out of every kind of step, with and without a tie to the level."""

from random import Random

from tests.support import write_files

TOP = 5
TABLES = """\
names: [Ada, "No", "007", "O'Neil", "*Bold* Bram", Ada, "Sword +1", "Sword -1", "One, two", "Rank {{ level }}", Černý]
stats: [Might, Wits, Grace]
spells:
  columns: {circle: number, cost: number, looks: list, die: dice}
  rows:
    - {name: Spark, circle: 1, cost: 2, looks: [red, blue], die: d4, text: "Deals {{ it.die + level }}."}
    - {name: Mend, circle: 1, cost: 3, die: d6}
    - {name: Ward +1, circle: 2, cost: 1, looks: [1, 2.50, +3], die: d6}
    - {name: Ward -1, circle: 2, cost: 5, die: d8, odds: 3}
    - {name: Gale, circle: 3, cost: 4, looks: [d4, yes], die: d8}
    - {name: Doom, circle: 5, cost: 9, die: d12}
relics:
  columns: {circle: number, cost: number, looks: list, die: dice}
  rows:
    - {name: Spark, circle: 1, cost: 1, die: d10, text: A flint.}
    - {name: Horn, circle: 4, cost: 2, looks: [brass], die: d4}
"""


class _Recipe:
    def __init__(self, seed):
        self.random = Random(seed)
        self.steps = ["{pick: name, from: tables.names" + self.maybe(0.5, "deal: evenly") + "}"]
        self.numbers, self.lists, self.rolls, self.names = [], [], [], []

    def any(self, *choices):
        return self.random.choice(choices)

    def maybe(self, chance, *keys):
        return f", {self.any(*keys)}" if self.random.random() < chance else ""

    def number(self):
        return self.any("level", "2", *self.numbers, *self.numbers)

    def amount(self):
        return self.any("level", "level - 1", "2", "level + 1", "level // 2", "4 - level", f'"{self.number()} % 3 + 1"')

    def rows(self):
        both, low = '"[tables.spells, tables.relics]"', '"[s for s in tables.spells if s.circle <= level]"'
        exact = '"[s for s in tables.spells if s.circle == level]"'
        return self.any("tables.spells", "tables.spells", both, low, exact, *self.lists)

    def leanings(self):
        where = self.maybe(0.4, "where: row.circle <= level", "where: row.circle == level", "where: row.cost > 1")
        weight = self.maybe(0.3, "weight: row.cost", f'weight: "({self.number()} + row.cost) % 3"')
        return where + weight + self.maybe(0.3, "deal: evenly") + ", optional: yes"

    def add(self, name):
        """Returns the step's keys, and the formula by which later steps know it as a number, if they can."""
        dice = self.any("3d6", "d6 * level", "30d100", "d6!", "4d6kh3 - 9", '''"dice(join([level, 'd8'], ''))"''')
        number, size = f"({name} or 0)", f"count({name})"
        match self.random.randrange(12):
            case 0:
                return f"roll: {name}, dice: {dice}", number
            case 1:
                return f"roll: {name}, dice: {dice}, times: {self.amount()}", f"sum({name})"
            case 2:
                items = self.any("tables.stats", "range(1, level)", "[1, 1, 2]", *self.lists)
                return f'roll: {name}, for_each: "x in {items}", dice: {dice}', f"sum({name})"
            case 3:
                return f"pick: {name}, from: {self.rows()}{self.leanings()}", size
            case 4 | 5:
                more = self.maybe(0.4, "open: yes") + self.maybe(0.2, "repeats: yes")
                more += self.maybe(0.2, 'start_with: "[tables.relics.horn]"')
                return f"pick: {name}, from: {self.rows()}, count: {self.amount()}{self.leanings()}{more}", size
            case 6:
                budget = f"budget: {self.any('7', 'level * 3')}, cost: row.cost{self.maybe(0.4, 'count: level')}"
                return f"pick: {name}, from: {self.rows()}, {budget}", size
            case 7:
                pool = self.any("x.looks", "tables.names", "[1, -2, 3]")
                items = self.any("tables.spells", *self.lists)
                return (
                    f'pick: {name}, for_each: x in {items}, from: "{pool}"{self.maybe(0.3, "count: level // 2")}',
                    size,
                )
            case 8:
                values = self.any("[2, 1, -1]", '"[level + 2, 1, 1]"')
                return f"assign: {name}, values: {values}, to: tables.stats", f"sum({name})"
            case 9:
                limit = self.maybe(0.7, "limit: 2", "limit: level", "limit: 4 - level", f'limit: "{self.number()} % 3"')
                weight = self.maybe(0.4, """weight: "row == 'wits' or level > 2\"""")
                return f"spend: {name}, points: {self.amount()}, on: tables.stats{limit}{weight}", f"{name}.wits"
            case 10:
                return f'choose: {name}, be: "{self.number()} * 2 + level"{self.maybe(0.2, "lowest: 5")}', number
        some = self.number()
        kinds = (
            "d8",
            f"d4 + {some}",
            f"{some} / 3",
            f"{some} > 2",
            f"join(['Lord', {some}])",
            "first(tables.spells, level)",
        )
        kinds += (f"tables.relics.horn if {some} % 2 else nothing", f"[{some}, 1]", "capital(tables.spells.spark.text)")
        return f'choose: {name}, be: "{self.any(*kinds)}"', None

    def text(self):
        for name in (f"s{index}" for index in range(self.random.randint(2, 8))):
            keys, number = self.add(name)
            when = self.maybe(0.2, "when: level >= 3", "when: level < 3", f'when: "{self.number()} % 2"')
            self.steps.append(f"{{{keys}{when}{self.maybe(0.2, 'save: no')}}}")
            self.names.append(name)
            if number and not (when and "spend" in keys):
                self.numbers.append(number)
            if keys.startswith("pick") and "count:" in keys and "for_each" not in keys:
                self.lists.append(name)
            if number and self.random.random() < 0.15:
                self.steps.append(f'{{prefer: "{number} % 3 or raw", because: thirds bring bad luck}}')
        shown = ", ".join(f"{name}: {name}" for name in self.names if self.random.random() < 0.7)
        return "steps:\n" + "".join(f"  - {step}\n" for step in self.steps) + f"export: {{{shown}}}\n"


def generated_game(seed, folder="game"):
    game = f"title: Made up\nlevels: {{highest: {TOP}}}\n"
    return write_files(folder, {"game.yaml": game, "tables/all.yaml": TABLES, "character.yaml": _Recipe(seed).text()})
