# Print again with `publish sheet FILE`. Raise a `level:` to grow someone, and add `--save FILE` to keep their gains.
# Change any choice; one that you delete is rolled afresh. Everything else is worked out afresh.
# Give a character `player:`, `loot:` and `notes:` if you like. A new one needs only a name.
# In a list, a thing of your own is {name: …, like: …}. Under `adjusted for:` goes `A reason: some_number +1`.
# For the dead and retired, write `out of play:` and why.
# Leave `saved at level:` alone: it tells what you have removed from what a new level has yet to give.
format: 2
game: .
seed: frozen
options: []
characters:

- name: Gül Sarıkaya
  number: 1
  level: 1
  saved at level: 1
  in seat: 1
  class: [spellcaster]
  source: faith
  look: Has a cowlick that has outlasted four barbers.
  motive: Has a licence to salvage, and it runs out at midwinter.
  bonded_to: Homa Kermani
  bond_story: carried you for three days when you had the fever.
  origin: Was struck by lightning halfway through a blasphemy.
  inverted: true
  stats: {strength: 11, dexterity: 6, constitution: 15, intelligence: 14, wisdom: 13, charisma: 15}
  flesh_roll: 3
  caster_skill: charm
  gear: [two_handed_weapon, medium_armour, holy_symbol, craft_tools, healing_kit]
  descriptions:
    two_handed_weapon: Felling axe
    medium_armour: Lacquered scales
    holy_symbol: Small frowning idol
    craft_tools: Joiner’s tool belt
    healing_kit: Needle and brandy
  grit_rolls: [3]
  spells: [cure_wounds, magic_attack]
  spell_details:
    magic_attack: lightning
  loot: []
  notes: []

- name: Homa Kermani
  number: 2
  level: 2
  saved at level: 2
  in seat: 2
  class: [fighter]
  look: Is first up, last asleep and never seems tired.
  motive: Is turning into something, and wants to know what.
  bonded_to: Jurema Peixoto
  bond_story: pulled you out of a river, and has never mentioned it.
  inverted: false
  stats: {strength: 8, dexterity: 15, constitution: 13, intelligence: 11, wisdom: 16, charisma: 6}
  flesh_roll: 3
  gear: [heavy_ranged_weapon, ammunition, medium_armour, healing_kit, writing_tools]
  descriptions:
    heavy_ranged_weapon: Duelling pistol
    ammunition: Powder and ball
    medium_armour: Horn lamellar
    healing_kit: Leeches and lint
    writing_tools: Brush and inkstone
  grit_rolls: [6, 6]
  loot: []
  notes: []

- name: Jurema Peixoto
  number: 3
  level: 1
  saved at level: 1
  in seat: 3
  class: [expert]
  look: Went white-haired in a single night.
  motive: Needs the price of a farm and two good oxen.
  bonded_to: Du Chunhua
  bond_story: has a bet with you on who finds gold first.
  inverted: false
  stats: {strength: 10, dexterity: 12, constitution: 14, intelligence: 6, wisdom: 11, charisma: 15}
  flesh_roll: 3
  expert_points: {alertness: 3, athletics: 1, stealth: 2}
  gear: [simple_ranged_weapon, ammunition, medium_armour, light_weapon, camouflage, rope]
  descriptions:
    simple_ranged_weapon: Shepherd’s sling
    ammunition: Lead sling bullets
    medium_armour: Deserter’s cuirass
    light_weapon: Boot dirk
    camouflage: Stagehand’s blacks
    rope: Plaited horsehair
  grit_rolls: [2]
  loot: []
  notes: []

- name: Du Chunhua
  number: 4
  level: 2
  saved at level: 2
  in seat: 4
  class: [survivor]
  look: Has an accent from nowhere on the map.
  motive: Left home after a quarrel, and will not return poor.
  bonded_to: Gül Sarıkaya
  bond_story: is your cousin, and you promised to bring them home.
  inverted: true
  stats: {strength: 13, dexterity: 13, constitution: 10, intelligence: 14, wisdom: 12, charisma: 9}
  flesh_roll: 5
  survivor_skill: charm
  gear: [two_handed_weapon, heavy_armour, light_source, ten_foot_pole, craft_tools]
  descriptions:
    two_handed_weapon: Miner’s pick
    heavy_armour: Dead uncle’s harness
    light_source: Bullseye lantern
    ten_foot_pole: Bamboo cane
    craft_tools: Very bent wires
  grit_rolls: [7, 3]
  loot: []
  notes: []
