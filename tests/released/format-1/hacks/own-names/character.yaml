steps:
  - {let: coins, be: ac * 10}
  - {pick: bond, from: tables.party_bonds}
  - {pick: foe, from: tables.foe_threats}
  - {pick: bonded_to, from: tables.drawings}
  - {roll: essentials, dice: d6 + whim}
export: {coins: coins, bond: bond, foe: foe, bonded_to: bonded_to, essentials: essentials}
