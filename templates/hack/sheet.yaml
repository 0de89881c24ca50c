# yaml-language-server: $schema=.schema/sheet.json
# Changes to the character sheet, panel by panel. Cards, columns and entries within a panel change the same way.

# panels:
#   # Add: a new panel goes last, unless it says `before` or `after`.
#   - {id: debts, before: notes, title: Debts, lines: 2}
#   # Change: only the keys that differ.
#   - {id: gear, title: Belongings}
#   # Remove.
#   - {id: reminder, remove: yes}
