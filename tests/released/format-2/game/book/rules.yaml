id: rules
title: Rules
sections:
  - {id: walking, title: Walking, text: "You walk {{ stride }} miles an hour."}
  - {id: running, extra: yes, goes_with: walking, title: Running, text: Twice as far.}
  - {id: omens, extra: yes, title: Omens, text: "The worst is the {{ first(tables.omens) }}."}
