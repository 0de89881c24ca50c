panels:
  - {id: magic, remove: yes}
  - {id: reminder, entries: [{id: experiments, remove: yes}]}
