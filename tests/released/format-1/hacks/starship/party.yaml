# Print again with `publish sheet FILE`; add `--level N` to grow everyone.
# Change any choice, or delete it to have it rolled. Everything else is worked out afresh.
# Give a character `player:`, `loot:` and `notes:` if you like. A new one needs only a name.
format: 1
game: .
seed: s
options: []
characters:

- name: Juno
  number: 1
  level: 1
  class: [marine]
  look: Tall from low gravity.
  motive: Plans to retire at thirty. Is twenty-nine.
  inverted: true
  stats: {strength: 13, dexterity: 10, constitution: 12, intelligence: 13, wisdom: 8, charisma: 13}
  flesh_roll: 3
  gear: [cutter, vacuum_suit, deflector, rations]
  descriptions:
    cutter: Plasma cutter
    vacuum_suit: Patched suit
  grit_rolls: [7]
  sidearm: Stunner
  seat: Helm
  duty: Night watch
  loot: []
  notes: []

- name: Pike
  number: 2
  level: 3
  class: [drone]
  look: Vat-grown.
  motive: Must replace a borrowed heirloom before spring.
  inverted: false
  stats: {strength: 14, dexterity: 11, constitution: 12, intelligence: 12, wisdom: 6, charisma: 11}
  flesh_roll: 2
  gear: [cutter, vacuum_suit, deflector]
  descriptions:
    cutter: Plasma cutter
    vacuum_suit: Patched suit
  grit_rolls: [1, 2, 2]
  sidearm: Stunner
  seat: Guns
  duty: Night watch
  loot: []
  notes: []

- name: Tally
  number: 3
  level: 2
  class: [drone]
  look: Chrome jaw.
  motive: Is returning what an uncle stole, tomb by tomb.
  inverted: false
  stats: {strength: 9, dexterity: 7, constitution: 13, intelligence: 8, wisdom: 10, charisma: 16}
  flesh_roll: 2
  gear: [cutter, vacuum_suit, carbine]
  descriptions:
    cutter: Plasma cutter
    vacuum_suit: Patched suit
    carbine: Coil carbine
  grit_rolls: [2, 1]
  sidearm: Stunner
  seat: Helm
  duty: Galley
  loot: []
  notes: []

- name: Ember
  number: 4
  level: 1
  class: [marine]
  look: Chrome jaw.
  motive: Wants to be in a song, even the second verse.
  inverted: false
  stats: {strength: 14, dexterity: 6, constitution: 17, intelligence: 14, wisdom: 12, charisma: 13}
  flesh_roll: 3
  gear: [cutter, vacuum_suit, deflector, rations]
  descriptions:
    cutter: Plasma cutter
    vacuum_suit: Patched suit
  grit_rolls: [1]
  sidearm: Flare pistol
  seat: Guns
  duty: Night watch
  loot: []
  notes: []

- name: Moth
  number: 5
  level: 3
  class: [drone]
  look: Vat-grown.
  motive: Came to deliver a parcel. Still needs a signature.
  inverted: false
  stats: {strength: 9, dexterity: 7, constitution: 11, intelligence: 15, wisdom: 11, charisma: 13}
  flesh_roll: 2
  gear: [cutter, vacuum_suit, deflector]
  descriptions:
    cutter: Plasma cutter
    vacuum_suit: Patched suit
  grit_rolls: [2, 1, 2]
  sidearm: Stunner
  seat: Engines
  duty: Galley
  loot: []
  notes: []

- name: Nix
  number: 6
  level: 2
  class: [marine]
  look: Tall from low gravity.
  motive: Finds monsters easier than customers.
  inverted: true
  stats: {strength: 11, dexterity: 16, constitution: 13, intelligence: 11, wisdom: 15, charisma: 10}
  flesh_roll: 3
  gear: [carbine, vacuum_suit, scanner, cutter]
  descriptions:
    carbine: Coil carbine
    vacuum_suit: Patched suit
    cutter: Plasma cutter
  grit_rolls: [8, 6]
  sidearm: Flare pistol
  seat: Guns
  duty: Night watch
  loot: []
  notes: []

- name: Rook
  number: 7
  level: 1
  class: [drone]
  look: Chrome jaw.
  motive: Was promised a death at sea, so feels safe in caves.
  inverted: false
  stats: {strength: 11, dexterity: 9, constitution: 9, intelligence: 10, wisdom: 10, charisma: 10}
  flesh_roll: 1
  gear: [cutter, vacuum_suit, rations]
  descriptions:
    cutter: Plasma cutter
    vacuum_suit: Patched suit
  grit_rolls: [1]
  sidearm: Flare pistol
  seat: Helm
  duty: Galley
  loot: []
  notes: []

- name: Halo
  number: 8
  level: 3
  class: [marine]
  look: Vat-grown.
  motive: Heard there is no queueing underground.
  inverted: true
  stats: {strength: 12, dexterity: 13, constitution: 13, intelligence: 13, wisdom: 12, charisma: 14}
  flesh_roll: 2
  gear: [carbine, vacuum_suit, rations, cutter]
  descriptions:
    carbine: Coil carbine
    vacuum_suit: Patched suit
    cutter: Plasma cutter
  grit_rolls: [6, 3, 4]
  sidearm: Flare pistol
  seat: Helm
  duty: Night watch
  loot: []
  notes: []
