steps:
  - {pick: omen, from: tables.omens, count: 2}
