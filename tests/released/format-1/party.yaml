# Print again with `publish sheet FILE`; add `--level N` to grow everyone.
# Change any choice, or delete it to have it rolled. Everything else is worked out afresh.
# Give a character `player:`, `loot:` and `notes:` if you like. A new one needs only a name.
format: 1
game: ./game
seed: frozen
options: []
characters:

- name: Eel +1
  number: 1
  level: 0
  stats: {wade: 1, watch: -1, whistle: 2}
  purse: 6
  wounds: [4]
  first_charm: ward_1
  charms: [ward_1]
  looks:
    ward_1: reed
  bought: [ward_1_2, ward_1_2, ward_1, ward_1]
  training: {wade: 1, whistle: 1}
  die: d8
  nerve: 3
  loot: []
  notes: []

- name: Bryony
  number: 2
  level: 4
  stats: {wade: 2, watch: -1, whistle: 1}
  purse: 7
  wounds: [1, 4, 5, 4, 2]
  first_charm: ward_1
  charms: [ward_1, flood, ward_1_2, lure, fog]
  looks:
    ward_1: bone
    ward_1_2: tin
    lure: glass
  bought: [ward_1, ward_1, lure, ward_1]
  training: {wade: 2, watch: 2, whistle: 2}
  die: d8
  nerve: 11
  loot: []
  notes: []

- name: 'No'
  number: 3
  level: 2
  stats: {wade: -1, watch: 2, whistle: 1}
  purse: 7
  wounds: [1, 1, 2]
  first_charm: ward_1
  charms: [ward_1_2, lure, ward_1]
  looks:
    ward_1_2: tin
    lure: glass
    ward_1: bone
  bought: [flood]
  training: {wade: 2, watch: 2}
  die: d8
  nerve: 7
  loot: []
  notes: []

- name: Eel −1
  number: 4
  level: 1
  stats: {wade: 2, watch: -1, whistle: 1}
  purse: 3
  wounds: [5, 6]
  first_charm: ward_1
  charms: [ward_1_2, fog]
  looks:
    ward_1_2: tin
  bought: [fog, lure]
  training: {wade: 1, whistle: 2}
  die: d8
  nerve: 5
  loot: []
  notes: []

- name: Ash
  number: 5
  level: 3
  stats: {wade: 2, watch: 1, whistle: -1}
  purse: 7
  wounds: [4, 2, 3, 4]
  first_charm: ward_1_2
  charms: [ward_1_2, flood, ward_1, lure]
  looks:
    ward_1_2: tin
    ward_1: reed
    lure: glass
  bought: [ward_1_2, lure, ward_1]
  training: {wade: 1, watch: 2, whistle: 2}
  die: d8
  nerve: 9
  loot: []
  notes: []
