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
  class: [fighter]
  look: Scrubbed raw, for the last time in a while.
  motive: Plans to retire at thirty. Is twenty-nine.
  inverted: true
  stats: {strength: 13, dexterity: 10, constitution: 12, intelligence: 13, wisdom: 8, charisma: 13}
  flesh_roll: 3
  gear: [two_handed_weapon, medium_armour, poison, nice_clothes, rope]
  descriptions:
    two_handed_weapon: Quarry maul
    medium_armour: Riveted brigandine
    poison: Hemlock cordial
    nice_clothes: Someone’s dress uniform
    rope: Circus tightrope
  grit_rolls: [7]
  loot: []
  notes: []

- name: Natela Oniani
  number: 2
  level: 3
  class: [survivor]
  look: Is followed about by one particular moth.
  motive: Must replace a borrowed heirloom before spring.
  inverted: false
  stats: {strength: 14, dexterity: 11, constitution: 12, intelligence: 12, wisdom: 6, charisma: 11}
  flesh_roll: 7
  survivor_skill: medicine
  gear: [light_weapon, medium_armour, poison, rope, light_source]
  descriptions:
    light_weapon: Sock full of coins
    medium_armour: Coat of old coins
    poison: Aunt’s tonic
    rope: Knotted bedsheets
    light_source: Bullseye lantern
  grit_rolls: [5, 10, 6]
  loot: []
  notes: []

- name: Estêvão Peixoto
  number: 3
  level: 2
  class: [expert]
  look: Stands as though posing for a coin.
  motive: Is returning what an uncle stole, tomb by tomb.
  inverted: false
  stats: {strength: 9, dexterity: 7, constitution: 13, intelligence: 8, wisdom: 10, charisma: 16}
  flesh_roll: 6
  expert_points: {alertness: 2, athletics: 2, charm: 3, technology: 1}
  gear: [polearm, light_armour, shield, ten_foot_pole, oil, holy_symbol]
  descriptions:
    polearm: Watchman’s halberd
    light_armour: Butcher’s leathers
    shield: Steel buckler
    ten_foot_pole: Scorched beanpole
    oil: Hair oil in bulk
    holy_symbol: Small frowning idol
  grit_rolls: [5, 3]
  loot: []
  notes: []

- name: Hirota Noboru
  number: 4
  level: 1
  class: [expert]
  look: Bald as an egg and similarly speckled.
  motive: Wants to be in a song, even the second verse.
  inverted: false
  stats: {strength: 14, dexterity: 6, constitution: 17, intelligence: 14, wisdom: 12, charisma: 13}
  flesh_roll: 2
  expert_points: {charm: 1, medicine: 3, technology: 1, translation: 1}
  gear: [hand_weapon, light_armour, craft_tools, nice_clothes, writing_tools, shield]
  descriptions:
    hand_weapon: Iron-shod mace
    light_armour: Boiled-leather jerkin
    craft_tools: Files and pliers
    nice_clothes: Funeral best
    writing_tools: Quill and cheap ink
    shield: Oxhide shield
  grit_rolls: [1]
  loot: []
  notes: []

- name: Almási Vince
  number: 5
  level: 3
  class: [survivor]
  look: Resembles the statue in a minor town square.
  motive: Came to deliver a parcel. Still needs a signature.
  inverted: false
  stats: {strength: 9, dexterity: 7, constitution: 11, intelligence: 15, wisdom: 11, charisma: 13}
  flesh_roll: 10
  survivor_skill: charm
  gear: [light_weapon, heavy_armour, holy_symbol, light_source, fire_source]
  descriptions:
    light_weapon: Brass knuckles
    heavy_armour: Mismatched plate
    holy_symbol: Knot of river reeds
    light_source: Pitch torches
    fire_source: Sulphur matches
  grit_rolls: [9, 5, 6]
  loot: []
  notes: []

- name: Peju Sobande
  number: 6
  level: 2
  class: [fighter]
  look: Has lashes a camel would envy.
  motive: Finds monsters easier than customers.
  inverted: true
  stats: {strength: 11, dexterity: 16, constitution: 13, intelligence: 11, wisdom: 15, charisma: 10}
  flesh_roll: 3
  gear: [heavy_ranged_weapon, ammunition, heavy_armour, pitons, light_source]
  descriptions:
    heavy_ranged_weapon: Matchlock musket
    ammunition: Home-made ammunition
    heavy_armour: Stove-iron suit
    pitons: Steel tent pegs
    light_source: Miner’s lamp
  grit_rolls: [8, 6]
  loot: []
  notes: []

- name: Du Meilin
  number: 7
  level: 1
  class: [expert]
  look: Looks like everybody’s cousin.
  motive: Was promised a death at sea, so feels safe in caves.
  inverted: false
  stats: {strength: 11, dexterity: 9, constitution: 9, intelligence: 10, wisdom: 10, charisma: 10}
  flesh_roll: 2
  expert_points: {alertness: 1, medicine: 2, stealth: 1, technology: 1, translation: 1}
  gear: [hand_weapon, light_armour, writing_tools, craft_tools, pitons, ten_foot_pole]
  descriptions:
    hand_weapon: Threshing flail
    light_armour: Sealskin parka
    writing_tools: Charcoal and old bills
    craft_tools: Locksmith’s roll
    pitons: Iron spikes
    ten_foot_pole: Curtain rail
  grit_rolls: [1]
  loot: []
  notes: []

- name: Mere Pōmare
  number: 8
  level: 3
  class: [survivor]
  look: Has eyebrows that are still growing back.
  motive: Heard there is no queueing underground.
  inverted: true
  stats: {strength: 12, dexterity: 13, constitution: 13, intelligence: 13, wisdom: 12, charisma: 14}
  flesh_roll: 2
  survivor_skill: charm
  gear: [thrown_weapon, light_armour, nice_clothes, shield, writing_tools]
  descriptions:
    thrown_weapon: Throwing hatchets
    light_armour: Felt riding coat
    nice_clothes: Embroidered waistcoat
    shield: Limewood round shield
    writing_tools: Chalk and slate
  grit_rolls: [7, 3, 5]
  loot: []
  notes: []
