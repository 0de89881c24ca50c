# What makes a pregen table-ready. None of it is a rule of the game, and --raw gives the bare dice.
# These steps are laid over those of character.yaml, as a hack's are. A hack does without any that
# cannot work in it.
steps:
  # A batch is varied.

  - {pick: classes, deal: evenly}
  - {pick: source, deal: evenly}
  - {pick: culture, deal: evenly}
  - {pick: given_name, deal: evenly}
  - {pick: family_name, deal: evenly}
  - {id: distinct_names, after: name, distinct: name}
  - {pick: look, deal: evenly}
  - {pick: motive, deal: evenly}
  - {pick: origin, deal: evenly}

  # With --party, everyone has a bond, and the first three seats see that the party has light, rope and healing.

  - {bond: bonded_to, after: motive, when: seat}
  - {pick: bond_story, after: bonded_to, when: seat, from: tables.party_bonds, deal: evenly}
  - {let: duty, after: source, when: seat and not raw, be: "first([one for one in tables.party_duties if one.seat == seat])"}
  - {let: duty_spell, after: duty, when: duty and source, be: duty.spell}
  - {let: duty_skill, after: duty_spell, when: duty and not duty_spell, be: duty.skill}
  - pick: spells
    start_with: "[spell for spell in tables.spells if spell.id == duty_spell] if duty_spell else nothing"
  - id: healers_can_heal
    after: skill_points
    when: duty_skill and duty_skill in tables.skills.id
    prefer: talent[duty_skill] + skill_points[duty_skill] >= 2
    because: a party's healer needs Medicine 3 or more with a healing kit
    reroll: [first_rolls, survivor_skill, expert_points]

  # Everyone can do their job.

  - id: fighters_can_fight
    after: mods
    when: is_killer
    prefer: max(mods.strength, mods.dexterity) >= 0
    because: a fighter needs Str or Dex of 0 or better
    reroll: [first_rolls]
  - id: flesh_to_burn
    after: flesh
    when: source == 'inner_power'
    prefer: flesh >= 3
    because: an inner-power caster needs 3 flesh or more
    reroll: [first_rolls, flesh_roll]
  - {let: best_grit, after: flesh, be: "max(1, 2 * average(hit_die) - 1 + mods.constitution)"}
  - id: not_too_frail
    after: best_grit
    prefer: flesh >= 2 and flesh + best_grit >= 5
    because: everyone needs 2 flesh or more
    reroll: [first_rolls, flesh_roll]
  - id: grit_enough
    after: grit_rolls
    when: flesh + best_grit >= 5 and level == 1
    prefer: flesh + max(1, first(grit_rolls) + mods.constitution) >= 5
    because: flesh and grit should add up to 5 or more
    reroll: [grit_rolls]
  - id: more_than_dispelling
    after: spells
    when: source
    prefer: count(spells) > 1 or 'dispel_magic' not in spells.id
    because: a caster needs more than Dispel magic
    reroll: [spells]
  - id: prayers_get_through
    after: skill_points
    when: source == 'faith'
    prefer: talent[source.skill] + skill_points[source.skill] >= 2
    because: a faith caster needs Charm 2 or more
    reroll: [first_rolls]

  # Skill points go where there is talent.

  - pick: survivor_skill
    weight:
      cases:
        - {when: duty_skill, then: row.id == duty_skill}
        - {when: "talent[row] >= 1", then: "talent[row] * talent[row]"}
        - otherwise: 0
  - pick: caster_skill
    weight:
      cases:
        - {when: not source or not source.skill, then: "max(talent[row] + 1, 0)"}
        - {when: row == source.skill, then: 1}
        - otherwise: 0
  - spend: expert_points
    weight:
      cases:
        - {when: "talent[row] < 0 or row == survivor_skill", then: 0}
        - {when: level == 1, then: "(talent[row] + 1) * (talent[row] + 1)"}
        - otherwise: 1 # later points go wherever they count, so that a changed score does not move them

  # A kit starts with a weapon and armour that suit, and the remaining picks are useful odds and ends.

  - {let: is_sturdy, after: is_killer, be: any(classes.free_stances)}
  - let: best_with
    before: gear
    be: "'melee' if stats.strength >= stats.dexterity else 'ranged'"
  - pick: weapon
    before: gear
    when: not raw
    from: tables.gear
    where: row.attack == best_with
    optional: yes
    weight: average(row.damage) - 3 if is_sturdy else 6 - average(row.damage)
    save: no
  - pick: armour
    before: gear
    when: not raw
    from: tables.gear
    where: row.base_ac
    optional: yes
    weight: 1 + 2 * row.load if is_sturdy else 5 - 2 * row.load
    save: no
  - pick: sidearm
    before: gear
    when: is_killer and best_with == 'ranged' and not raw
    from: tables.gear
    where: row.attack == 'melee' and not row.both_hands
    optional: yes
    save: no
  - let: for_the_party
    before: gear
    when: duty and not duty_spell
    be: "[item for item in tables.gear if item.id in duty.gear]"
  - let: essentials
    before: gear
    be: "[weapon, weapon.needs if weapon else nothing, sidearm, for_the_party, armour]"
  - let: worth_bringing
    before: gear
    when: for_the_party
    be: "[item for item in for_the_party if not item.skill or talent[item.skill] + skill_points[item.skill] < skill_cap]"
  # Some things are no use alone, and come as a pair to those with two picks to spare. A priest keeps room for a symbol.
  - {let: paired, before: gear, be: "[tables.gear_pairs.id, 'fire_source']"}
  - {roll: whim, before: gear, when: not raw, dice: d2, save: no}
  - pick: pair
    before: gear
    when: whim == 2 and source != 'faith' and count(essentials) + 2 <= max(classes.gear_picks)
    from: tables.gear_pairs
    deal: evenly
    save: no
  - pick: gear
    start_with: >
      [weapon, weapon.needs if weapon else nothing, sidearm, worth_bringing, armour,
      [item for item in tables.gear if item.id in [pair.id, pair.goes_with]] if pair else nothing]
    weight:
      cases:
        # No second suit of armour, and nothing that shoots or is shot.
        - {when: row.base_ac or row.needs or row.ammunition, then: 0}
        - {when: row.id in paired, then: 0}
        # An archer likes something light for close work.
        - {when: row.attack and not row.load and best_with == 'ranged' and not sidearm, then: 4}
        - {when: row.attack, then: 0}
        # A shield needs a free hand.
        - {when: row.ac_bonus and best_with == 'melee' and not weapon.both_hands, then: 4}
        - {when: row.ac_bonus, then: 0}
        # A tool is for a skill that it can still improve.
        - {when: "row.skill and 1 <= talent[row.skill] + skill_points[row.skill] < skill_cap", then: 2}
        - {when: row.skill, then: 0}
        # A holy symbol is for the holy.
        - {when: row.suits and row.suits == source, then: 30}
        - {when: row.suits, then: 0}
        - otherwise: 1
  - id: travel_light
    after: load
    prefer: load <= capacity
    because: nobody should start encumbered
    reroll: [weapon, armour, sidearm, whim, gear]
  - id: never_unarmoured
    before: gear
    when: seat
    prefer: count(essentials) <= max(classes.gear_picks)
    because: what the party needs should not cost anyone their armour
    reroll: [weapon]

  # Ammunition is described to suit its weapon.

  - {let: shooter, before: descriptions, be: "first([item for item in gear if item.needs])"}
  - {pick: shooter_look, before: descriptions, when: shooter, from: shooter.looks, deal: evenly, save: no}
  - let: shots
    before: descriptions
    when: shooter
    be: "[one.name for one in tables.suited_shots if shooter_look in one.fired_by]"
  - pick: descriptions
    deal: evenly
    weight:
      cases:
        - {when: not shooter or not (item.needs or item.ammunition), then: 1}
        - {when: item == shooter, then: row == shooter_look}
        - {when: item.ammunition and shots, then: row in shots}
        - {when: item.ammunition, then: row not in tables.suited_shots.name}
        - otherwise: 1

  # A pregen has been about: some of the treasure behind their level is still in their purse, and spells are in their head.

  - choose: coins
    be: lookup(tables.levels, pregen_level).xp * stats.charisma // 100 if pregen_level else 0
  - choose: starts_prepared
    after: spell_details
    when: source and source.slots
    be: pregen_level > 0
    save: no
  - let: in_mind
    after: features
    when: starts_prepared
    be: "first(unique([[one for one in spells if one.id in tables.urgent_spells.id], spells]), level)"

export:
  memorised: "in_mind.id if in_mind else []"
  bond: "bonded_to ~ ' ' ~ bond_story if bonded_to else nothing"
