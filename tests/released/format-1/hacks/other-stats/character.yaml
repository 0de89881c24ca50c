steps:
  - {roll: grit_rolls, times: level + 1}
  - {let: next_xp, when: level < 3}
  - {pick: spells, count: source.spells + level}
