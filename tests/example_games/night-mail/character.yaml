class_step: post

steps:
  - {pick: name, from: tables.names, deal: evenly}

  - {pick: background, from: tables.backgrounds}
  - {pick: secret, from: background.secrets}
  - {roll: years, dice: background.years}

  - assign: stats
    values: array
    to: tables.stats
    favour: row == background.stat
  - pick: post
    from: tables.posts
    where: not row.stat or stats[row.stat] >= row.minimum

  - {roll: stamina_roll, dice: stamina_dice}
  - {pick: parcel, from: tables.parcels}

  - {roll: wage, dice: wage_dice * pennies_a_pip}
  - pick: bought
    from: tables.gear
    where: row.price and row not in background.gear
    budget: wage
    cost: row.price

  - {let: pennies, be: wage - sum(bought.price)}
  - {let: gear, be: "[background.gear, bought]"}
  - {let: stamina, be: stamina_roll + stats.legs + stamina_a_rank * (level - 1)}
