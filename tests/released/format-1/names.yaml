ddd:
  steps: [classes, is_killer, is_sturdy, source, culture, given_name, family_name, name, distinct_names, look, motive,
    origin, first_rolls, inverted, stats, mods, fighters_can_fight, hit_die, flesh_roll, flesh, flesh_to_burn, talent,
    survivor_skill, caster_skill, survivor_points, fixed_points, expert_budget, expert_points, skill_points, prayers_get_through,
    capacity, best_with, weapon, armour, gear, load, travel_light, descriptions, grit_rolls, spells, spell_details, xp,
    rolled, grit, save, saves, bleeding_rounds, xp_factor, total_xp, next_xp, tooled, skills, ac, kit, attacks, best_attack,
    features]
  tables: [looks, motives, origins, attack_kinds, gear, innate_attacks, sources, displeasure, spells, mishaps, cultures,
    stats, modifiers, classes, features, skills, levels, actions, surprise, chases, breakage]
minidnd:
  steps: [given_name, byname, name, distinct_names, look, motive, first_rolls, stats, mods, hp_rolls, copper, weapon,
    kit, scars, afflictions, hp, ac, attacks]
  tables: [looks, motives, scars, afflictions, given_names, bynames, stats, snapping, targets, damage_types, weapons,
    kit, creatures]
