# The rules of making a character, from the top. What makes a pregen table-ready is in taste.yaml.
class_step: classes

steps:
  # Who they are

  - pick: classes
    from: tables.classes
    count: 2 if options.multiclass else 1
  - {let: is_killer, be: any(classes.level_to_hit)}
  - pick: source
    when: any(classes.casts)
    from: tables.sources

  - {pick: culture, from: tables.cultures, save: no}
  - {pick: given_name, from: culture.given, save: no}
  - {pick: family_name, from: culture.family, save: no}
  - choose: name
    be: join([family_name, given_name] if culture.family_first else [given_name, family_name], ' ')

  - {pick: look, from: tables.looks}
  - {pick: motive, from: tables.motives}
  - pick: origin
    when: source
    from: "[row.name for row in tables.origins if row.source == source]"

  # Stats

  - roll: first_rolls
    for_each: stat in tables.stats
    dice: stat_dice
    save: no
  - choose: inverted
    be: sum(lookup(tables.modifiers, first_rolls[stat]).modifier for stat in tables.stats) < 0
  - choose: stats
    for_each: stat in tables.stats
    be: invert_from - first_rolls[stat] if inverted else first_rolls[stat]
    lowest: 1
    highest: 25
  - let: mods
    for_each: stat in tables.stats
    be: lookup(tables.modifiers, stats[stat]).modifier

  # Hit points

  - {let: hit_die, be: max(classes.hit_die)}
  - {roll: flesh_roll, dice: hit_die}
  - let: flesh
    be: max(1, flesh_roll + mods.constitution)

  # Skills

  - let: talent
    for_each: skill in tables.skills
    be: skill_base + mods[skill.stat]
  - pick: survivor_skill
    when: "'survivor' in classes"
    from: tables.skills
  - pick: caster_skill
    when: "'spellcaster' in classes"
    from: tables.skills
    where: row.magical
    optional: yes
  - let: survivor_points
    be: survivor_start + level // survivor_every
  - let: fixed_points
    for_each: skill in tables.skills
    be: (survivor_points if skill == survivor_skill else 0) + (caster_bonus if skill == caster_skill else 0)
  - let: expert_budget
    be: expert_start + expert_gain * (level - 1) if 'expert' in classes else 0
  - spend: expert_points
    when: expert_budget
    points: expert_budget
    on: tables.skills
    limit: skill_cap - talent[row] - fixed_points[row]
  - let: skill_points
    for_each: skill in tables.skills
    be: fixed_points[skill] + expert_points[skill]

  # Gear

  - let: capacity
    be: max(classes.capacity) + mods.strength
  - pick: gear
    from: tables.gear
    count: max(classes.gear_picks)
    open: yes
  - let: load
    be: sum(gear.load)
  - pick: descriptions
    for_each: item in gear
    from: item.looks

  # What grows with level

  - {roll: grit_rolls, dice: hit_die, times: level}
  - pick: spells
    when: source
    from: tables.spells
    count: source.spells + level - 1
    open: yes
  - pick: spell_details
    when: source
    for_each: spell in spells
    from: spell.details

  - {choose: xp, be: 0, lowest: 0, save: no} # for a GM to fill in
  - {choose: coins, be: 0, lowest: 0, save: no}

  # Everything below is worked out from the choices above.

  - let: rolled
    for_each: stat in tables.stats
    be: invert_from - stats[stat] if inverted else stats[stat]
  - let: grit
    be: max(1, first(grit_rolls) + mods.constitution) + sum(grit_rolls) - first(grit_rolls)
  - let: save
    be: min(classes.save) - mods.constitution - (level - 1)
  - let: saves
    when: options.complex_saves
    for_each: stat in tables.stats
    be: min(classes.save) - mods[stat] - (level - 1)
  - let: bleeding_rounds
    be: max(1, level + mods.constitution)
  - let: xp_factor
    be: multiclass_xp if count(classes) > 1 else 1
  - let: total_xp
    be: max(xp, lookup(tables.levels, level).xp * xp_factor)
  - let: next_xp
    when: level < count(tables.levels)
    be: lookup(tables.levels, level + 1).xp * xp_factor
  - let: tooled
    be: gear.skill
  - let: skills
    for_each: skill in tables.skills
    be: clamp(talent[skill] + skill_points[skill] + (1 if skill in tooled else 0), 0, skill_cap)
  - let: ac
    be: max(unarmoured_ac, gear.base_ac) + mods.dexterity + max(0, gear.ac_bonus)
  - list: kit
    for_each: item in gear
    with:
      name: descriptions[item] or item.name
      text: item.text or (item.name if descriptions[item] else '')
  - list: attacks
    for_each: item in [kit, tables.innate_attacks]
    where: item.attack
    with:
      to_hit: mods[item.attack.stat] + (level if is_killer else 0)
      damage: item.damage + (0 if item.without_strength else mods.strength)
      text: join([item.attack, item.in_a_fight], '; ')
  - let: best_attack
    be: first(ranked(ranked(attacks, 'damage'), 'to_hit'))
  - {let: features, be: unique(classes.features)}

# XP that is not written down is the level's total.
class_switch:
  when: options.switching_class
  costs: 1
  resets: [xp]
  keeps: {flesh_roll: tables.classes.hit_die, grit_rolls: tables.classes.hit_die}

target_numbers:
  save: {better: lower, suffix: +}
  saves: {better: lower, suffix: +}

remarks:
  - id: level_earned
    when: next_xp and xp >= next_xp
    text: >
      {{ name }} is level {{ level }}, and {{ commas(xp) }} XP is enough for level
      {{ count([row for row in tables.levels if row.xp * xp_factor <= xp]) }}.
    cure: Raise their level in this file when you are ready.
  - id: level_unearned
    when: xp and xp < total_xp
    text: >
      {{ name }} has {{ commas(xp) }} XP, but level {{ level }} starts at {{ commas(total_xp) }}, so the sheet prints that.
    cure: If the level is a gift, raise their `xp` to match.
  - id: no_flesh
    when: flesh <= 0
    text: "{{ name }} is adjusted to {{ flesh }} flesh for good, and nobody lives on that."
    cure: "Lessen the adjustment, or write `out of play: dead`."
  - id: no_stat
    when: any([stats[stat] <= 0 for stat in tables.stats])
    text: "{{ name }} has a stat adjusted to 0 or less, which kills."
    cure: "Lessen the adjustment, or write `out of play: dead`."

export:
  classes: classes
  stats: stats
  mods: mods
  rolled: rolled
  inverted: inverted
  xp: total_xp
  coins: coins
  flesh: flesh
  flesh_roll: flesh_roll
  grit: grit
  grit_rolls: grit_rolls
  ac: ac
  save: save
  saves: saves
  skills: skills
  skill_points: skill_points
  unspent_points: expert_budget - sum(expert_points)
  gear: kit
  load: load
  capacity: capacity
  attacks: attacks
  source: source
  spells: spells
  features: features
  look: look
  motive: motive
  origin: origin
