# Print again with `publish sheet FILE`; add `--level N` to grow everyone.
# Change any choice, or delete it to have it rolled. Everything else is worked out afresh.
# Give a character `player:`, `loot:` and `notes:` if you like. A new one needs only a name.
format: 1
game: ddd
seed: frozen
options: [multiclass, complex-saves]
characters:

- name: Gül Sarıkaya
  number: 1
  level: 1
  class: [survivor, spellcaster]
  source: occult
  look: Writes reminders on the back of one hand.
  motive: Is writing a guidebook and has only the title.
  origin: Copied a manuscript and corrected the spelling.
  inverted: true
  stats: {strength: 9, dexterity: 9, constitution: 7, intelligence: 16, wisdom: 13, charisma: 11}
  flesh_roll: 4
  survivor_skill: charm
  caster_skill: translation
  gear: [light_weapon, medium_armour, pitons, nice_clothes, light_source]
  descriptions: {light_weapon: Bone-handled dagger, medium_armour: Lacquered scales, pitons: Ship’s nails, nice_clothes: Last
      year’s fashion, light_source: Bullseye lantern}
  grit_rolls: [7]
  spells: [cure_wounds, magic_attack, command]
  spell_details: {magic_attack: lightning}
  player: Sam
  loot: [A flawed ruby]
  notes: [Owes the ferryman]

- name: Homa Kermani
  number: 2
  level: 10
  class: [fighter, expert]
  look: Blinks one eye slightly after the other.
  motive: Wants to see one thing nobody else has seen.
  inverted: false
  stats: {strength: 8, dexterity: 15, constitution: 13, intelligence: 11, wisdom: 16, charisma: 6}
  flesh_roll: 3
  expert_points: {alertness: 3, athletics: 3, charm: 1, medicine: 5, stealth: 4, technology: 5, translation: 3}
  gear: [heavy_ranged_weapon, ammunition, medium_armour, healing_kit, writing_tools, light_weapon]
  descriptions: {heavy_ranged_weapon: Steel arbalest, ammunition: Salvaged shots, medium_armour: Horn lamellar,
    healing_kit: Leeches and lint, writing_tools: Brush and inkstone, light_weapon: Sharpened trowel}
  grit_rolls: [6, 6, 8, 3, 3, 7, 7, 1, 6, 6]
  loot: []
  notes: []

- name: Jurema Peixoto
  number: 3
  level: 5
  class: [fighter, survivor]
  look: Walks as if the floor were a ship.
  motive: Owes a dentist a great deal of money.
  inverted: false
  stats: {strength: 10, dexterity: 12, constitution: 14, intelligence: 6, wisdom: 11, charisma: 15}
  flesh_roll: 4
  survivor_skill: charm
  gear: [simple_ranged_weapon, ammunition, heavy_armour, light_weapon, camouflage]
  descriptions: {simple_ranged_weapon: Horn bow, ammunition: Oilskin-wrapped shots, heavy_armour: Stove-iron suit,
    light_weapon: Boot dirk, camouflage: Stagehand’s blacks}
  grit_rolls: [2, 5, 10, 10, 8]
  loot: []
  notes: []

- name: Du Chunhua
  number: 4
  level: 3
  class: [fighter, spellcaster]
  source: inner_power
  look: Has a mole that people address directly.
  motive: Wants a statue, and is not fussy about the size.
  origin: Was born during an eclipse that nobody had predicted.
  inverted: true
  stats: {strength: 13, dexterity: 13, constitution: 10, intelligence: 14, wisdom: 12, charisma: 9}
  flesh_roll: 4
  caster_skill: translation
  gear: [two_handed_weapon, heavy_armour, light_source, ten_foot_pole, craft_tools]
  descriptions: {two_handed_weapon: Miner’s pick, heavy_armour: Mismatched plate, light_source: Pitch torches, ten_foot_pole: Bamboo
      cane, craft_tools: Very bent wires}
  grit_rolls: [6, 2, 5]
  spells: [sleep, cure_sickness, unseen_servant]
  loot: []
  notes: []

- name: Llariku Mamani
  number: 5
  level: 7
  class: [expert, survivor]
  look: Has a tattoo of a swan, or possibly a pear.
  motive: Has tried farming.
  inverted: true
  stats: {strength: 8, dexterity: 12, constitution: 16, intelligence: 12, wisdom: 10, charisma: 9}
  flesh_roll: 9
  survivor_skill: charm
  expert_points: {alertness: 2, athletics: 2, medicine: 5, stealth: 5, technology: 2, translation: 2}
  gear: [thrown_weapon, medium_armour, light_weapon, craft_tools, ten_foot_pole, nice_clothes]
  descriptions: {thrown_weapon: Short harpoons, medium_armour: Rusty mail shirt, light_weapon: Sock full of coins,
    craft_tools: Tinker’s satchel, ten_foot_pole: Scorched beanpole, nice_clothes: Velvet opera cloak}
  grit_rolls: [8, 1, 4, 1, 10, 7, 3]
  loot: []
  notes: []

- name: Almaz Getahun
  number: 6
  level: 2
  class: [expert, spellcaster]
  source: faith
  look: Grey at the temples since the age of nine.
  motive: Means to buy back a much-loved mule.
  origin: Made a rash promise in a shipwreck.
  inverted: true
  stats: {strength: 9, dexterity: 16, constitution: 8, intelligence: 11, wisdom: 11, charisma: 11}
  flesh_roll: 2
  caster_skill: charm
  expert_points: {alertness: 1, medicine: 2, stealth: 3, technology: 2}
  gear: [simple_ranged_weapon, ammunition, light_armour, holy_symbol, light_source, ten_foot_pole]
  descriptions: {simple_ranged_weapon: Yew longbow, ammunition: Home-made shots, light_armour: Sealskin parka, holy_symbol: Small
      frowning idol, light_source: Stolen altar candle, ten_foot_pole: Lamplighter’s rod}
  grit_rolls: [3, 4]
  spells: [sleep, unseen_servant, cure_wounds]
  loot: []
  notes: []
