# The rules; what makes a pregen table-ready is in taste.yaml. `level` is the number of hit dice.
steps:
  - {pick: given_name, from: tables.given_names, save: no}
  - {pick: byname, from: tables.bynames, save: no}
  - choose: name
    be: join([given_name, byname], ' ')
  - {pick: look, from: tables.looks}
  - {pick: motive, from: tables.motives}

  - {roll: first_rolls, for_each: stat in tables.stats, dice: stat_dice, save: no}
  - choose: stats
    for_each: stat in tables.stats
    be: first_rolls[stat]
    lowest: 1
    highest: 25
  - let: mods
    for_each: stat in tables.stats
    be: stats[stat] - average_score

  - {roll: hp_rolls, dice: hit_die, times: level}
  - {roll: copper, dice: purse_die, open: yes}
  - pick: weapon
    from: tables.weapons
  - choose: kit
    be: "[item for item in tables.kit]"
  - {pick: scars, from: tables.scars, count: 1 if level >= 2 else 0, open: yes}
  - {pick: afflictions, from: tables.afflictions, count: 1 if level >= 3 else 0, open: yes}

  - {let: hp, be: sum(hp_rolls)}
  - {let: ac, be: base_ac + mods.dexterity}
  - list: attacks
    for_each: arm in weapon
    with:
      ranged: arm.ranged
      to_hit: mods.dexterity if arm.ranged else mods.physique
      damage: weapon_die
      text: join(['Ranged, with Dex' if arm.ranged else 'Melee, with Pys', arm.type.name ~ ' damage' if options.damage_types else ''], '. ')

remarks:
  - id: no_hp
    when: hp <= 0
    text: "{{ name }} is adjusted to {{ hp }} hit points for good."
    cure: "Lessen the adjustment, or write `out of play: dead`."

export:
  stats: stats
  mods: mods
  hp: hp
  hp_rolls: hp_rolls
  ac: ac
  copper: copper
  gear: "[weapon, kit]"
  attacks: attacks
  scars: scars
  afflictions: afflictions
  look: look
  motive: motive
