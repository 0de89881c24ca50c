panels:
  - {id: magic, entries: [{id: spells, text: A word}]}
