roster:
  columns:
    - {id: post, before: player, head: Post, text: "{{ post }}"}
    - {id: stamina, before: player, head: Stamina, text: "{{ stamina }}", align: right}
    - {id: secret, before: player, head: Secret, text: "{{ secret }}"}

pick_list:
  columns:
    - {id: name, note: "{{ post }}"}
    - {id: pitch, before: player, head: Carrying, text: "{{ parcel }}"}

tent:
  under: "{{ post }}"
  cards:
    - {id: stamina, label: Stamina, value: "{{ stamina }}"}
    - {id: stats, for_each: stat in tables.stats, label: "{{ stat }}", value: "{{ signed(stats[stat]) }}"}

reference:
  sections:
    - {id: risks}
    - {id: shop, spare: yes}
