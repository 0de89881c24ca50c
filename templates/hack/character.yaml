# yaml-language-server: $schema=.schema/character.json
# Changes to the steps that make a character. A step is known by its `id`, or else by the name that it gives.

# steps:
#   # Add: a new step goes last, unless it says `before` or `after`.
#   - roll: coins
#     dice: 3d6*10
#     after: gear
#   # Change: only the keys that differ.
#   - let: capacity
#     be: max(classes.capacity) + mods.strength + 2
#   # Remove.
#   - {id: fighters_can_fight, remove: yes}
