# yaml-language-server: $schema=.schema/packet.json
# The pages that `publish pregens --packet` adds for a convention table.
# Columns for the number, the name and the player are already there; these go in among them.

roster:   # the GM's list
  columns:
    - {id: class, before: player, head: Class, text: "{{ class }} {{ level }}"}
    - {id: health, before: player, head: Health, text: "{{ health }}", align: right}
    - {id: guard, before: player, head: Guard, text: "{{ guard }}", align: right}
    - {id: weapon, before: player, head: Weapon, text: "{{ weapon }}, {{ weapon.damage }}"}

pick_list:   # passed round for the players to choose from
  columns:
    - {id: name, note: "{{ class }}"}
    - {id: pitch, before: player, head: The pitch, text: "{{ quirk }}", note: "{{ class.text }}"}

tent:   # folded and stood on the table
  under: "{{ class }}"
  cards:
    - {id: health, label: Health, value: "{{ health }}"}
    - {id: guard, label: Guard, value: "{{ guard }}", shape: shield}

reference:   # sections of the book, by id, for the back of each sheet
  sections:
    - {id: tests}
    - {id: fights}
    - {id: the_road}
    - {id: luck, when: options.luck}
