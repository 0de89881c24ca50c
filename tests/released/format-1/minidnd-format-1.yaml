# Print again with `publish sheet FILE`; add `--level N` to grow everyone.
# Change any choice, or delete it to have it rolled. Everything else is worked out afresh.
# Give a character `player:`, `loot:` and `notes:` if you like. A new one needs only a name.
format: 1
game: minidnd
seed: frozen
options: [damage-types]
characters:

- name: Jarek Never-Wed
  number: 1
  level: 1
  look: Never stands back-on to a well.
  motive: Has heard of a town where it does not rain.
  stats: {dexterity: 13, physique: 11, savvy: 10}
  hp_rolls: [2]
  copper: 2
  weapon: stone_bow
  kit: [clothes, rations, rope, bedroll]
  scars: []
  afflictions: []
  player: Sam
  loot: [A flawed ruby]
  notes: [Owes the ferryman]

- name: Gunna Turnip
  number: 2
  level: 3
  look: Has a smile that sets dogs off.
  motive: Ploughed up a crown and has not slept since.
  stats: {dexterity: 12, physique: 8, savvy: 8}
  hp_rolls: [2, 8, 2]
  copper: 3
  weapon: sling
  kit: [clothes, rations, rope, bedroll]
  scars: [white_handprint]
  afflictions: [goats_eyes]
  loot: []
  notes: []

- name: Meg Flint
  number: 3
  level: 2
  look: Green-fingered, and it seems to be spreading.
  motive: Owes the miller ninepence and a child.
  stats: {dexterity: 13, physique: 11, savvy: 11}
  hp_rolls: [4, 8]
  copper: 6
  weapon: throwing_sticks
  kit: [clothes, rations, rope, bedroll]
  scars: [flattened_nose]
  afflictions: []
  loot: []
  notes: []
