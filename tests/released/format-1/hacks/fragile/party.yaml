# Print again with `publish sheet FILE`; add `--level N` to grow everyone.
# Change any choice, or delete it to have it rolled. Everything else is worked out afresh.
# Give a character `player:`, `loot:` and `notes:` if you like. A new one needs only a name.
format: 1
game: .
seed: s
options: []
characters:

- name: Meron Damte
  number: 1
  level: 1
  class: [expert]
  look: Scrubbed raw, for the last time in a while.
  motive: Plans to retire at thirty. Is twenty-nine.
  inverted: true
  stats: {strength: 13, dexterity: 10, constitution: 12, intelligence: 13, wisdom: 8, charisma: 13}
  flesh_roll: 1
  expert_points: {athletics: 2, charm: 2, medicine: 2}
  gear: [hand_weapon, light_armour, pitons, nice_clothes, shield, camouflage]
  descriptions:
    hand_weapon: Pawnshop rapier
    light_armour: Waxed greatcoat
    pitons: Iron spikes
    nice_clothes: Someone’s dress uniform
    shield: Steel buckler
    camouflage: Soot and felt slippers
  grit_rolls: [2]
  loot: []
  notes: []

- name: Natela Oniani
  number: 2
  level: 3
  class: [spellcaster]
  source: occult
  look: Is followed about by one particular moth.
  motive: Must replace a borrowed heirloom before spring.
  origin: Was expelled from the academy, but kept the notes.
  inverted: false
  stats: {strength: 14, dexterity: 11, constitution: 12, intelligence: 12, wisdom: 6, charisma: 11}
  flesh_roll: 2
  caster_skill: translation
  gear: [light_weapon, light_armour, poison, shield, pitons]
  descriptions:
    light_weapon: Sock full of coins
    light_armour: Sealskin parka
    poison: Aunt’s tonic
    shield: Limewood round shield
    pitons: Ship’s nails
  grit_rolls: [1, 2, 2]
  spells: [magic_attack, invisibility, cure_sickness, command, sleep]
  spell_details:
    magic_attack: poison
  loot: []
  notes: []

- name: Estêvão Peixoto
  number: 3
  level: 2
  class: [survivor]
  look: Stands as though posing for a coin.
  motive: Is returning what an uncle stole, tomb by tomb.
  inverted: false
  stats: {strength: 9, dexterity: 7, constitution: 13, intelligence: 8, wisdom: 10, charisma: 16}
  flesh_roll: 2
  survivor_skill: charm
  gear: [polearm, heavy_armour, light_source, ten_foot_pole, writing_tools]
  descriptions:
    polearm: Watchman’s halberd
    heavy_armour: Stove-iron suit
    light_source: Bullseye lantern
    ten_foot_pole: Scorched beanpole
    writing_tools: Brush and inkstone
  grit_rolls: [2, 1]
  loot: []
  notes: []

- name: Hirota Noboru
  number: 4
  level: 1
  class: [fighter]
  look: Bald as an egg and similarly speckled.
  motive: Wants to be in a song, even the second verse.
  inverted: false
  stats: {strength: 14, dexterity: 6, constitution: 17, intelligence: 14, wisdom: 12, charisma: 13}
  flesh_roll: 1
  gear: [two_handed_weapon, light_armour, healing_kit, nice_clothes, writing_tools]
  descriptions:
    two_handed_weapon: Headsman’s sword
    light_armour: Boiled-leather jerkin
    healing_kit: Horse doctor’s box
    nice_clothes: Funeral best
    writing_tools: Quill and cheap ink
  grit_rolls: [1]
  loot: []
  notes: []

- name: Almási Vince
  number: 5
  level: 3
  class: [spellcaster]
  source: inner_power
  look: Resembles the statue in a minor town square.
  motive: Came to deliver a parcel. Still needs a signature.
  origin: Stared at a comet until it looked away.
  inverted: false
  stats: {strength: 9, dexterity: 7, constitution: 11, intelligence: 15, wisdom: 11, charisma: 13}
  flesh_roll: 2
  caster_skill: translation
  gear: [light_weapon, light_armour, light_source, shield, fire_source]
  descriptions:
    light_weapon: Brass knuckles
    light_armour: Layered silk robe
    light_source: Pitch torches
    shield: Cauldron lid
    fire_source: Sulphur matches
  grit_rolls: [2, 1, 2]
  spells: [new_ability, animate_dead, cure_sickness]
  spell_details:
    new_ability: dark sight
  loot: []
  notes: []

- name: Peju Sobande
  number: 6
  level: 2
  class: [expert]
  look: Has lashes a camel would envy.
  motive: Finds monsters easier than customers.
  inverted: true
  stats: {strength: 11, dexterity: 16, constitution: 13, intelligence: 11, wisdom: 15, charisma: 10}
  flesh_roll: 1
  expert_points: {alertness: 2, athletics: 1, charm: 2, stealth: 3}
  gear: [thrown_weapon, light_armour, camouflage, rope, light_weapon, oil]
  descriptions:
    thrown_weapon: Lead-weighted darts
    light_armour: Quilted coat
    camouflage: Mottled cloak
    rope: Silk climbing cord
    light_weapon: Barber’s razor
    oil: Flask of lamp oil
  grit_rolls: [2, 2]
  loot: []
  notes: []

- name: Du Meilin
  number: 7
  level: 1
  class: [survivor]
  look: Looks like everybody’s cousin.
  motive: Was promised a death at sea, so feels safe in caves.
  inverted: false
  stats: {strength: 11, dexterity: 9, constitution: 9, intelligence: 10, wisdom: 10, charisma: 10}
  flesh_roll: 1
  survivor_skill: stealth
  gear: [hand_weapon, heavy_armour, writing_tools, rope, healing_kit]
  descriptions:
    hand_weapon: Threshing flail
    heavy_armour: Temple guard’s splints
    writing_tools: Charcoal and old bills
    rope: Plaited horsehair
    healing_kit: Needle and brandy
  grit_rolls: [1]
  loot: []
  notes: []

- name: Mere Pōmare
  number: 8
  level: 3
  class: [fighter]
  look: Has eyebrows that are still growing back.
  motive: Heard there is no queueing underground.
  inverted: true
  stats: {strength: 12, dexterity: 13, constitution: 13, intelligence: 13, wisdom: 12, charisma: 14}
  flesh_roll: 1
  gear: [heavy_ranged_weapon, ammunition, light_armour, light_weapon, writing_tools]
  descriptions:
    heavy_ranged_weapon: Duelling pistol
    ammunition: Army-surplus ammunition
    light_armour: Butcher’s leathers
    light_weapon: Boning knife
    writing_tools: Chalk and slate
  grit_rolls: [2, 1, 1]
  loot: []
  notes: []
