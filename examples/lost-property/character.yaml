class_step: background
steps:
  - {pick: background, from: tables.backgrounds, deal: evenly}
  - {pick: name, from: background.names}
  - {distinct: name}
  - {roll: rolls, for_each: ability in tables.abilities, dice: ability_dice}
  - {let: scores, for_each: ability in tables.abilities, be: "rolls[ability] + best_bonus * (ability == background.best)"}
  - {pick: answers, for_each: question in background.roll_tables, from: question.rows}
  - {pick: loss, from: tables.what_have_you_lost, deal: evenly}
  - {let: kit, be: "items([tables.office_issue, background.gear, in_bold(answers)], tables.stores)"}
