steps:
  - {pick: given_name, from: tables.given_names, deal: evenly, save: no}
  - {pick: byname, from: tables.bynames, deal: evenly, save: no}
  - {choose: name, be: "join([given_name, byname], ' ')"}
  - {distinct: name}
  - {pick: trade, from: tables.trades, deal: evenly}
  - {pick: omen, from: tables.omens, deal: evenly}
  - {roll: stats, for_each: stat in tables.stats, dice: stat_dice}
  - {roll: first_health, dice: health_die}
  - {roll: pennies, dice: pennies_die, open: yes}

  # Only those who come home get these.
  - {pick: calling, when: level >= 1, from: tables.callings}
  - {roll: later_health, when: calling, dice: calling.health, times: level}

  - {let: health, be: first_health + sum(later_health)}
