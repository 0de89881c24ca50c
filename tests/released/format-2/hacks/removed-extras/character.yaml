steps:
  - {id: sidearm, remove: yes}
  - {id: duty, remove: yes}
  - {id: coins, remove: yes}
  - {id: in_mind, remove: yes}
