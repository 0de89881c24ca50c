# yaml-language-server: $schema=.schema/packet.json
# Changes to the pages that `publish pregens --packet` adds: roster, pick_list, tent and reference.

# roster:
#   columns:
#     # Add.
#     - {id: load, before: player, head: Load, text: "{{ load }}", align: right}
#     # Change.
#     - {id: ac, head: Armour}
#     # Remove.
#     - {id: charm, remove: yes}
