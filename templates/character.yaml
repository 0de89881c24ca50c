# Stands in for a game's character.yaml when it has none.
steps:
  - choose: name
    be: "''"
