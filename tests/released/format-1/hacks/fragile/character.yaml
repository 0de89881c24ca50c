steps:
  - {let: flesh, be: 1}
  - {id: flesh_to_burn, remove: yes}
  - {let: hit_die, be: d2}
