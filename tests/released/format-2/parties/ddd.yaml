# Print again with `publish sheet FILE`. Raise a `level:` to grow someone, and add `--save FILE` to keep their gains.
# Change any choice; one that you delete is rolled afresh. Everything else is worked out afresh.
# Give a character `player:`, `loot:` and `notes:` if you like. A new one needs only a name.
# In a list, a thing of your own is {name: …, like: …}. Under `adjusted for:` goes `A reason: some_number +1`.
# For the dead and retired, write `out of play:` and why.
# Leave `saved at level:` alone: it tells what you have removed from what a new level has yet to give.
format: 2
game: ddd
seed: kept
options: [multiclass]
characters:

- name: Andile Dladla
  number: 1
  level: 1
  saved at level: 1
  in seat: 1
  class: [fighter, expert]
  look: Heavy-set, with a slow, easy walk.
  motive: Keeps dreaming of the same flight of stairs.
  bonded_to: Anik Barman
  bond_story: stood by you when nobody else would.
  inverted: true
  stats: {strength: 14, dexterity: 9, constitution: 13, intelligence: 11, wisdom: 9, charisma: 13}
  flesh_roll: 7
  expert_points: {charm: 4, technology: 1, translation: 1}
  gear: [hand_weapon, light_source, fire_source, medium_armour, healing_kit, shield]
  descriptions:
    hand_weapon: Cane machete
    light_source: Miner’s lamp
    fire_source: Sulphur matches
    medium_armour: Rusty mail shirt
    healing_kit: Midwife’s bag
    shield: Cauldron lid
  grit_rolls: [5]
  loot: []
  notes: []

- name: Anik Barman
  number: 2
  level: 3
  saved at level: 3
  in seat: 2
  class: [expert, spellcaster]
  source: faith
  look: Brown and weathered from years of field work.
  motive: Plans to retire at thirty. Is twenty-nine.
  bonded_to: Defne Altınok
  bond_story: knows where you were on the night of the fire.
  origin: Was picked by the sacred goose, before the whole town.
  inverted: false
  stats: {strength: 13, dexterity: 4, constitution: 10, intelligence: 14, wisdom: 9, charisma: 13}
  flesh_roll: 2
  caster_skill: charm
  expert_points: {athletics: 2, charm: 1, medicine: 2, technology: 3, translation: 2}
  gear: [hand_weapon, rope, medium_armour, healing_kit, holy_symbol, craft_tools]
  descriptions:
    hand_weapon: Pawnshop rapier
    rope: Circus tightrope
    medium_armour: Lacquered scales
    healing_kit: Horse doctor’s box
    holy_symbol: Knot of river reeds
    craft_tools: Very bent wires
  grit_rolls: [4, 5, 2]
  spells: [magic_attack, animate_dead, new_ability, command]
  spell_details:
    magic_attack: poison
    new_ability: dark sight
  coins: 52
  loot: []
  notes: []

- name: Defne Altınok
  number: 3
  level: 2
  saved at level: 2
  in seat: 3
  class: [survivor, spellcaster]
  source: occult
  look: Has shackle marks on both ankles.
  motive: Lost the harvest to hail, two years running.
  bonded_to: Andile Dladla
  bond_story: holds the other half of your map.
  origin: Copied a manuscript and corrected the spelling.
  inverted: true
  stats: {strength: 13, dexterity: 5, constitution: 16, intelligence: 16, wisdom: 13, charisma: 12}
  flesh_roll: 2
  survivor_skill: technology
  caster_skill: translation
  gear: [hand_weapon, heavy_armour, light_source, fire_source, rope]
  descriptions:
    hand_weapon: Smith’s hammer
    heavy_armour: Dented jousting plate
    light_source: Bullseye lantern
    fire_source: Flint and steel
    rope: Tarred hemp line
  grit_rolls: [9, 5]
  spells: [cure_wounds, unseen_servant, illusions, fortune_telling]
  starts_prepared: true
  coins: 24
  loot: []
  notes: []
- name: Ilse
  number: 4
  level: 1
  saved at level: 1
  rolled as: ilse
  in seat: 4
  player: Sam
  coins: 40
  gear: [rope, {name: Dawnbringer, like: hand_weapon, to_hit: +1}]
  adjusted for: {Ring of warding: "AC +1, save -1"}
  class: [fighter, expert]
  look: Paints a white stripe across the eyes before a fight.
  motive: Is avoiding a very patient bailiff.
  bonded_to: Andile Dladla
  bond_story: 'grew up next door, and knows what you were called then.'
  inverted: false
  stats: {strength: 11, dexterity: 11, constitution: 12, intelligence: 10, wisdom: 9, charisma: 10}
  flesh_roll: 4
  expert_points: {alertness: 2, athletics: 1, charm: 1, medicine: 1, translation: 1}
  descriptions: {rope: Tarred hemp line}
  grit_rolls: [2]
- name: Old Tom
  out of play: dead
