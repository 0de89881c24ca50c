# What taste.yaml goes by. Ids are plain words here, so that a hack is free to remove the rows that they name.

# Gear that is no use alone.
gear_pairs:
  columns: {goes_with: text}
  rows:
    - {id: light_source, goes_with: fire_source}
    - {id: oil, goes_with: fire_source}
    - {id: pitons, goes_with: rope}

# With --party, what the first seats bring. One who cannot cast the spell has the skill and the gear instead.
party_duties:
  columns: {seat: number, gear: list, spell: text, skill: text}
  rows:
    - {id: light, seat: 1, gear: [light_source, fire_source]}
    - {id: rope, seat: 2, gear: [rope]}
    - {id: healing, seat: 3, gear: [healing_kit], spell: cure_wounds, skill: medicine}

# Spells that cannot wait a turn, and so are memorised first.
urgent_spells:
  rows: [{id: cure_wounds}, {id: magic_attack}, {id: invisibility}, {id: command}, {id: illusions}, {id: sleep}]

# Which looks of ammunition suit which looks of a weapon. A weapon that is not here gets one of the others.
suited_shots:
  columns: {fired_by: list}
  rows:
    - {name: Goose-feather arrows, fired_by: [Yew longbow, Horn bow, Bamboo bow, Prize-day bow]}
    - {name: Barbed arrows, fired_by: [Yew longbow, Horn bow, Bamboo bow]}
    - {name: River pebbles, fired_by: [Shepherd’s sling, Staff sling]}
    - {name: Lead sling bullets, fired_by: [Shepherd’s sling, Staff sling]}
    - {name: Iron-tipped bolts, fired_by: [Windlass crossbow, Poacher’s crossbow, Steel arbalest]}
    - {name: Oak quarrels, fired_by: [Windlass crossbow, Poacher’s crossbow, Steel arbalest]}
    - {name: Powder and ball, fired_by: [Matchlock musket, Duelling pistol]}
    - {name: Paper cartridges, fired_by: [Matchlock musket, Duelling pistol]}
    - {name: Powder and scrap, fired_by: [Brass blunderbuss]}
