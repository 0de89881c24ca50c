{id: magic, remove: yes}
