# yaml-language-server: $schema=../.schema/tables.json
# Each table has a name and rows. Any row may have an `id` (what formulas call it), a `name` and a `text`.
# Other columns are yours to invent: list them under `columns`, so that a misspelt one is caught.

stats:
  rows:
    - {id: brawn, text: "climbing, hauling and hitting things"}   # between braces, text with a comma needs quotes
    - {id: wits, text: "noticing, mending and finding the way"}
    - {id: nerve, text: "bluffing, bargaining and not running"}

# Copy a class and change it. It appears in the book and among the pregens by itself.
classes:
  columns: {hit_die: dice, best: tables.stats, knack: text}
  required: [hit_die, best]
  rows:
    - id: outrider
      hit_die: d10
      best: brawn
      knack: Stand fast
      text: Once a fight, take a blow that was meant for a friend.
    - id: pathfinder
      hit_die: d8
      best: wits
      knack: Short cut
      text: Once a night, find a way that saves an hour.
    - id: envoy
      hit_die: d6
      best: nerve
      knack: Official business
      text: Anything that can talk will hear you out before it attacks.

# `roll` is the number that `lookup` finds a row by. Here it is the level.
ranks:
  columns: {letters: number}
  rows:
    - {roll: 1, name: Runner, letters: 0}
    - {roll: 2, name: Carrier, letters: 3}
    - {roll: 3, name: Postmaster, letters: 8}

weapons:
  columns: {damage: dice}
  rows:
    - {name: Letter knife, damage: d4, text: Easily hidden.}
    - {name: Sling, damage: d6, text: Reaches as far as your light does.}
    - {name: Iron-tipped staff, damage: d6, text: Also tests the depth of bogs.}
    - {name: Boar spear, damage: d8, text: Needs both hands.}

# A column that a row leaves out is empty, or 0 if it is a number.
gear:
  columns: {guard: number, uses: number}
  rows:
    - {name: Padded coat, guard: 2, text: "+{{ it.guard }} guard."}   # {{ }} is filled in; `it` is this row
    - {name: Tin hat, guard: 1, text: "+{{ it.guard }} guard."}
    - {name: Bandages, uses: 3, text: Each heals d4 health.}
    - {name: Spare oil, uses: 2, text: Each gives an hour of light.}
    - {name: Biscuits, uses: 4, text: Dogs accept them as bribes.}
    - {name: Post horn, text: Heard for a mile by everything.}
    - {name: Rope and hook, text: Fifteen metres.}
    - {name: Old map, text: Right about the hills.}

# A table with a `die` must have exactly one row for each number. `publish check` makes sure.
troubles:
  die: d6
  rows:
    - {roll: 1, name: Moth hound, text: It has smelt your lantern.}
    - {roll: 2, name: Bridge out, text: "Test Brawn to cross, or lose an hour."}
    - {roll: 3, name: Fog, text: "Test Wits to keep the road, or lose an hour."}
    - {roll: 4, name: A stranger, text: Says that the letter is for them.}
    - {roll: 5-6, name: Nothing, text: Only owls.}
