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

- name: Gail
  number: 1
  level: 1
  saved at level: 1
  in seat: 1
  nerve: 8
  tools: [chalk, pole]
  omen: [Black dog, Red sky]
  loot: []
  notes: []

- name: Cole
  number: 2
  level: 2
  saved at level: 2
  in seat: 2
  nerve: 6
  tools: [chalk, candle]
  omen: [Black dog, Red sky]
  loot: []
  notes: []

- name: Edda
  number: 3
  level: 1
  saved at level: 1
  in seat: 3
  nerve: 10
  tools: [candle, lamp]
  omen: [Red sky, Black dog]
  loot: []
  notes: []

- name: Hob
  number: 4
  level: 2
  saved at level: 2
  in seat: 4
  nerve: 7
  tools: [candle, chalk]
  omen: [Red sky, Black dog]
  loot: []
  notes: []
