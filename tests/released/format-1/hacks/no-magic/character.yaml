steps:
  - {id: source, remove: yes}
  - {id: origin, remove: yes}
  - {id: spells, remove: yes}
  - {id: spell_details, remove: yes}
  - {id: flesh_to_burn, remove: yes}
  - {id: prayers_get_through, remove: yes}
  - {id: caster_skill, remove: yes}
  - {let: fixed_points, be: survivor_points if skill == survivor_skill else 0}
  - {pick: gear, weight: 0 if row.base_ac or row.attack or row.ammunition else 1}
export:
  source: {remove: yes}
  spells: {remove: yes}
  origin: {remove: yes}
