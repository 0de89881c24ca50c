call_signs: [Vega, Rook, Tally, Nix, Halo, Juno, Pike, Ember, Moth]
sidearms: [Stunner, Flare pistol]
seats: [Helm, Guns, Engines]
party_duties: {die: d2, rows: [Galley, Night watch]}
looks: {replace: yes, rows: [Chrome jaw., Vat-grown., Tall from low gravity.]}
classes:
  replace: yes
  columns: {good_at: text, about: text, hit_die: dice, save: number, gear_picks: number, capacity: number,
    level_to_hit: flag, free_stances: flag, casts: flag, features: tables.features}
  rows:
    - {id: marine, good_at: boarding, hit_die: d8, save: 16, gear_picks: 4, capacity: 6, level_to_hit: yes, features: [trained_killer]}
    - {id: drone, good_at: being replaced, hit_die: d2, save: 12, gear_picks: 3, capacity: 5, features: [free_stances]}
skills:
  - {id: medicine, remove: yes}
  - {id: piloting, stat: dexterity, about: flying}
gear:
  replace: yes
  columns: {load: number, rule: text, looks: list, attack: tables.attack_kinds, damage: dice, base_ac: number,
    ac_bonus: number, skill: tables.skills, uses: number}
  rows:
    - {id: cutter, load: 1, attack: melee, damage: d8, looks: [Plasma cutter]}
    - {id: carbine, load: 1, attack: ranged, damage: d8, looks: [Coil carbine]}
    - {id: vacuum_suit, load: 1, base_ac: 12, looks: [Patched suit]}
    - {id: deflector, load: 0, ac_bonus: 1}
    - {id: scanner, load: 0, skill: alertness}
    - {id: rations, load: 0, uses: 3}
