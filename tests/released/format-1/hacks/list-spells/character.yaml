steps:
  - {pick: spells, from: tables.words}
  - {let: spell_details, be: nothing}
  - {choose: xp, be: 5}
