steps:
  - {roll: nerve, dice: d4}
