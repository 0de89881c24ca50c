steps:
  - {roll: coins, dice: 3d6*10, after: gear}
