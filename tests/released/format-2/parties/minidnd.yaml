# Print again with `publish sheet FILE`. Raise a `level:` to grow someone, and add `--save FILE` to keep their gains.
# Change any choice; one that you delete is rolled afresh. Everything else is worked out afresh.
# Give a character `player:`, `loot:` and `notes:` if you like. A new one needs only a name.
# In a list, a thing of your own is {name: …, like: …}. Under `adjusted for:` goes `A reason: some_number +1`.
# For the dead and retired, write `out of play:` and why.
# Leave `saved at level:` alone: it tells what you have removed from what a new level has yet to give.
format: 2
game: minidnd
seed: kept
options: []
characters:

- name: Agnes Tithe
  number: 1
  level: 1
  saved at level: 1
  in seat: 1
  look: Muddy to the knee, even on feast days.
  motive: Owes rent to a lord who died in the spring.
  stats: {dexterity: 7, physique: 12, savvy: 12}
  hp_rolls: [8]
  copper: 2
  weapon: pitchfork
  kit: [clothes, rations, rope, bedroll]
  scars: []
  afflictions: []
  loot: []
  notes: []

- name: Alard Candlewick
  number: 2
  level: 3
  saved at level: 3
  in seat: 2
  look: Smells of woodsmoke and old mutton.
  motive: Answered when the marsh called, just to be polite.
  stats: {dexterity: 14, physique: 10, savvy: 9}
  hp_rolls: [7, 4, 3]
  copper: 4
  weapon: sling
  kit: [clothes, rations, rope, bedroll]
  scars: [scalded_neck]
  afflictions: [bark_skin]
  loot: []
  notes: []

- name: Eda One-Boot
  number: 3
  level: 2
  saved at level: 2
  in seat: 3
  look: Green-fingered, and it seems to be spreading.
  motive: Needs a new pig before anyone counts the pigs.
  stats: {dexterity: 14, physique: 12, savvy: 5}
  hp_rolls: [4, 1]
  copper: 1
  weapon: old_crossbow
  kit: [clothes, rations, rope, bedroll]
  scars: [scalded_neck]
  afflictions: []
  loot: []
  notes: []
- name: Ilse
  number: 4
  level: 1
  saved at level: 1
  rolled as: ilse
  in seat: 4
  loot: [A brass key]
  look: Has the village chin.
  motive: Must carry a sealed jar to the sea and not listen.
  stats: {dexterity: 10, physique: 12, savvy: 13}
  hp_rolls: [1]
  copper: 2
  weapon: wood_axe
  kit: [clothes, rations, rope, bedroll]
  scars: []
  afflictions: []
