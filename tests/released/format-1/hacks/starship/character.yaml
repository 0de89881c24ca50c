steps:
  - {id: culture, remove: yes}
  - {pick: given_name, from: tables.call_signs}
  - {id: family_name, remove: yes}
  - {choose: name, be: given_name}
  - {pick: weapon, weight: 1}
  - {pick: gear, start_with: "[weapon, armour]", weight: 0 if row.base_ac else 1}
  - {pick: sidearm, from: tables.sidearms}
  - {pick: seat, from: tables.seats}
  - {pick: duty, from: tables.party_duties}
  - {list: attacks, with: {damage: item.damage, text: item.attack}}
export: {sidearm: sidearm, seat: seat, duty: duty}
