# yaml-language-server: $schema=.schema/character.json
# The steps that make a character, from the top down. Each gives a name to something, and the steps
# below it, the sheet and the book can then use that name. `publish odds` shows what they produce.

class_step: class   # the step that `publish pregens --class envoy` decides

steps:
  # `pick` takes a row from a table. Dealt evenly, every row comes up before any comes up twice.
  - pick: class
    from: tables.classes
    deal: evenly

  # The two halves of the name stay out of saved parties, because the whole name is saved instead.
  - {pick: given_name, from: tables.given_names, deal: evenly, save: no}
  - {pick: family_name, from: tables.family_names, deal: evenly, save: no}

  # `choose` works out a value that a player may overrule: --set name=Ilse. Every game needs a `name`.
  - choose: name
    be: join([given_name, family_name], ' ')

  - pick: quirk
    from: tables.quirks
    deal: evenly

  # `roll` rolls dice. With `for_each` it rolls once for each row, giving stats.brawn, stats.wits and so on.
  - roll: stats
    for_each: stat in tables.stats
    dice: stat_dice

  # `prefer` rolls again until something is true, so that nobody is handed a hopeless character.
  - id: good_at_the_job
    prefer: stats[class.best] >= 11
    because: the stat that a class relies on should be 11 or more
    reroll: [stats]

  # One die for each level. `let` works out a value from what is above it.
  - roll: health_rolls
    dice: class.hit_die
    times: level
  - let: health
    be: 4 + sum(health_rolls)

  - pick: weapon
    from: tables.weapons
  - pick: gear
    from: tables.gear
    count: starting_gear
    open: yes   # a saved character may hold more or fewer

  # `gear.guard` is the guard column of everything that was picked.
  - let: guard
    be: base_guard + sum(gear.guard)

  - let: rank
    be: lookup(tables.ranks, level)

  # `when` makes a step apply only sometimes: here, when the optional rule is in force.
  - let: luck
    when: options.luck
    be: level
