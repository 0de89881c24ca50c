id: options
sections:
  - {id: hacking, remove: yes}
