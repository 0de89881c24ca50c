id: characters
sections:
  - {id: welcome, text: You owe everybody money.}
  - id: experience
    table:
      columns: [{id: later_level, head: Rank}, {id: later_xp, head: Renown}]
