panels:
  - id: heading
    heading:
      over: "{{ title }}"
      name: "{{ name }}"
      under: "{{ post }}, rank {{ level }}"
      text: "{{ background }} for {{ plural(years, 'year') }}. {{ secret }}."
      blanks:
        - {id: player, label: Player, value: "{{ player }}"}

  - id: stats
    cards:
      - {id: stat, for_each: stat in tables.stats, label: "{{ stat }}", value: "{{ signed(stats[stat]) }}"}

  - id: vitals
    cards:
      - {id: stamina, label: Stamina, value: "{{ stamina }}", boxes: stamina, width: 3}
      - {id: pennies, label: Pennies, value: "{{ pennies }}", shape: circle}

  - id: gear
    title: Gear
    width: 50
    table:
      for_each: item in gear
      rows: 6
      columns:
        - {id: name, text: "{{ item }}", style: strong, width: 35}
        - {id: text, text: "{{ item.text }}", width: 65}

  - id: round
    title: Tonight’s round
    width: 50
    entries:
      - {id: parcel, name: "To deliver:", text: "{{ parcel }}"}
      - {id: post, name: "{{ post }}", text: "{{ post.text }}"}
      - {id: risks, name: Risks, text: "Roll 2d6 + a stat. Under {{ target }}, lose 1 stamina."}

  - {id: notes, title: Notes, lines: 3, fill: yes, spare: yes}
