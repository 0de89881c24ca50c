# yaml-language-server: $schema=../.schema/tables.json
# Name a table, then list only the rows that differ. A table with a new name is added whole.
# You can have as many files in this folder as you like, but name each table in only one of them.

# gear:
#   rows:
#     # Add: an id that is new.
#     - {id: spyglass, load: 0, text: Brings the horizon closer.}
#     # Change: an id that exists, and only the columns that differ.
#     - {id: hand_weapon, damage: d10}
#     # Remove.
#     - {id: ten_foot_pole, remove: yes}

## To throw a table's rows away and start again, say `replace`.
# motives:
#   replace: yes
#   rows:
#     - Wants to see the sea.
#     - Has seen the sea and wants to get away from it.
