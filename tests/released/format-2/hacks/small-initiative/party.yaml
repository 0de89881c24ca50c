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

- name: Jarek Never-Wed
  number: 1
  level: 1
  saved at level: 1
  in seat: 1
  look: Never stands back-on to a well.
  motive: Has heard of a town where it does not rain.
  stats: {dexterity: 13, physique: 11, savvy: 10}
  hp_rolls: [2]
  copper: 2
  weapon: stone_bow
  kit: [clothes, rations, rope, bedroll]
  scars: []
  afflictions: []
  loot: []
  notes: []

- name: Gunna Turnip
  number: 2
  level: 2
  saved at level: 2
  in seat: 2
  look: Has a smile that sets dogs off.
  motive: Ploughed up a crown and has not slept since.
  stats: {dexterity: 12, physique: 8, savvy: 8}
  hp_rolls: [2, 8]
  copper: 3
  weapon: sling
  kit: [clothes, rations, rope, bedroll]
  scars: [white_handprint]
  afflictions: []
  loot: []
  notes: []

- name: Meg Flint
  number: 3
  level: 1
  saved at level: 1
  in seat: 3
  look: Green-fingered, and it seems to be spreading.
  motive: Owes the miller ninepence and a child.
  stats: {dexterity: 13, physique: 11, savvy: 11}
  hp_rolls: [4]
  copper: 6
  weapon: throwing_sticks
  kit: [clothes, rations, rope, bedroll]
  scars: []
  afflictions: []
  loot: []
  notes: []

- name: Berrit the Unburied
  number: 4
  level: 2
  saved at level: 2
  in seat: 4
  look: Has a stare learnt from goats.
  motive: Cannot afford to bury Gran, who is getting restless.
  stats: {dexterity: 6, physique: 14, savvy: 10}
  hp_rolls: [8, 4]
  copper: 1
  weapon: slaughterman_s_knife
  kit: [clothes, rations, rope, bedroll]
  scars: [flattened_nose]
  afflictions: []
  loot: []
  notes: []
