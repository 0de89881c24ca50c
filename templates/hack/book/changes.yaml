# yaml-language-server: $schema=../.schema/chapter.json
# One file is one chapter. With the id of a chapter that exists, it changes that chapter.
# With a new id and a `title`, it adds a chapter at the end. For each further chapter, make another file here.

# id: playing
# sections:
#   # Add: a new section goes last, unless it says `before` or `after`.
#   - id: camping
#     after: healing
#     title: Making camp
#     text: |
#       Somebody has to keep watch, and it is **never** the one who [needs the sleep](#healing).
#   # Change: only the keys that differ.
#   - {id: death, title: The end}
#   # Remove.
#   - {id: morale, remove: yes}
