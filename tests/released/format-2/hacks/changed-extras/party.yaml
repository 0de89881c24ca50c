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
  bond_story: knows where you were on the night of the fire.
  origin: Was struck by lightning halfway through a blasphemy.
  inverted: true
  stats: {strength: 11, dexterity: 6, constitution: 15, intelligence: 14, wisdom: 13, charisma: 15}
  flesh_roll: 2
  caster_skill: charm
  gear: [two_handed_weapon, light_source, fire_source, medium_armour, holy_symbol]
  descriptions:
    two_handed_weapon: Felling axe
    light_source: Bullseye lantern
    fire_source: Flint and steel
    medium_armour: Lacquered scales
    holy_symbol: Small frowning idol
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
  gear: [simple_ranged_weapon, ammunition, light_weapon, rope, heavy_armour]
  descriptions:
    simple_ranged_weapon: Staff sling
    ammunition: River pebbles
    light_weapon: Barber’s razor
    rope: Plaited horsehair
    heavy_armour: Bronze panoply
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
  bond_story: came back for you when the roof fell.
  inverted: true
  stats: {strength: 10, dexterity: 11, constitution: 13, intelligence: 13, wisdom: 11, charisma: 12}
  flesh_roll: 3
  expert_points: {alertness: 1, stealth: 1, translation: 4}
  gear: [simple_ranged_weapon, ammunition, healing_kit, medium_armour, craft_tools, light_weapon]
  descriptions:
    simple_ranged_weapon: Shepherd’s sling
    ammunition: Lead sling bullets
    healing_kit: Leeches and lint
    medium_armour: Horn lamellar
    craft_tools: Files and pliers
    light_weapon: Boot dirk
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
  gear: [two_handed_weapon, heavy_armour, rope, ten_foot_pole, craft_tools]
  descriptions:
    two_handed_weapon: Miner’s pick
    heavy_armour: Mismatched plate
    rope: Silk climbing cord
    ten_foot_pole: Bamboo cane
    craft_tools: Very bent wires
  grit_rolls: [7, 3]
  loot: []
  notes: []
