steps:
  - {pick: name, from: tables.names, deal: evenly}

  - repeat: voyages
    start: {age: first_age, lessons: []}
    steps:
      - {pick: berth, from: tables.berths}
      - {roll: waters, dice: d6}
      - {roll: luck, dice: d6}
      - let: event
        be: lookup(tables.what_happened, waters, luck)
      - {roll: years, dice: d4+1}
      - {roll: pay, dice: berth.pay}
    add: {age: years, savings: pay, lessons: berth.teaches}
    until: savings >= nest_egg or luck == 1
    at_most: 6

  - {spend: practice, points: level, on: tables.skills, limit: 2}
  - let: skills
    for_each: skill in tables.skills
    be: count([one for one in lessons if skill == one]) + practice[skill]
  - {choose: crowns, be: savings, lowest: 0}
  - {let: wind, be: 9 - count(voyages)}

  # The crew
  - {bond: shipmate}
  - {pick: tie, when: shipmate, from: tables.ties, deal: evenly}
  - {someone: is_youngest, lowest: row.age}
  - {pick: omen, when: is_youngest, from: tables.omens}
