class_step: class
steps:
  - {pick: name, from: tables.names}
  - {pick: class, from: tables.classes}
  - {roll: first_rolls, for_each: stat in tables.stats, dice: stat_dice}
  - {swap: scores, among: first_rolls}
  - let: bonus
    for_each: stat in tables.stats
    be: lookup(tables.bonuses, scores[stat]).bonus

  - {roll: hit_dice, dice: class.hit_die, times: level}
  - {let: hp, be: sum(hit_dice) + 3}
  - let: to_hit
    be: lookup(tables.attack_bonus, class, level) + bonus.brawn

  # A caster learns a spell for each new slot.
  - let: slots
    when: class.casts
    for_each: circle in tables.circles
    be: lookup(tables.spell_slots, level, circle) or 0
  - pick: spells
    when: class.casts
    for_each: circle in tables.circles
    from: tables.spells
    where: row.circle == circle
    count: slots[circle]

  - {pick: find, from: tables.finds}
  - {someone: has_lantern, unless: any(row.find.light), highest: row.scores.brawn}

  # For a campaign. A party file or a filled-in sheet adds to these.
  - {choose: xp, be: 0, lowest: 0}
  - {choose: coins, be: 0, lowest: 0}
  - {pick: carried, from: tables.gear, count: 0, open: yes}

  - list: pack
    for_each: item in [class.kit, find, tables.gear.horn_lantern if has_lantern else nothing, carried]
    takes: item.bulk
  - {let: capacity, be: base_slots + bonus.brawn}
  - {let: armour, be: "10 + max(0, class.kit.armour, carried.armour) + bonus.wits"}

remarks:
  - when: level < 5 and xp >= level * rooms_a_floor
    text: "{{ name }} has {{ xp }} XP, which is enough for level {{ level + 1 }}."
    cure: Raise their level in this file.
  - when: carried and sum(pack.slots) > capacity
    text: "{{ name }} has {{ capacity }} slots, and carries {{ sum(pack.slots) }}."
    cure: Take something out of `carried`.
