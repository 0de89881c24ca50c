class_step: trade
steps:
  - {pick: name, from: tables.names}
  - {distinct: name}
  - {pick: trade, from: tables.trades, deal: evenly}
  - {roll: stats, for_each: stat in tables.stats, dice: stat_dice}
  - {roll: puff_rolls, dice: d4, times: level}
  - {let: puff, be: 4 + sum(puff_rolls)}
  - {roll: fleas, dice: d3}
  - {roll: haws, dice: starting_haws, open: yes}
  - {pick: knacks, from: tables.knacks, count: level}

  # Stock is picked until the pack is full, but for one slot.
  - pick: stock
    from: tables.wares
    where: row not in trade.brings
    budget: pack_slots - 1 - sum(trade.brings.slots)
    cost: row.slots
    open: yes
  - {let: pack, be: "ranked([trade.brings, stock], 'slots')"}
