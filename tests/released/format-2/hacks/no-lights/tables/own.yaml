tools:
  replace: yes
  rows: [{id: cane, load: 1}, {id: bell, load: 0}, {id: string, load: 0}]
