panels:
  - {id: initiative, title: Turn order, lines: 1}
