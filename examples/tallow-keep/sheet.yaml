frame: yes
panels:
  - heading:
      over: "{{ title }}"
      name: "{{ name }}"
      under: "Level {{ level }} {{ class }}"
      text: "{{ class.text }}"
      captions: [Name, Class and level]
      portrait: yes
  - cards:
      - {for_each: stat in tables.stats, label: "{{ stat }}", value: "{{ signed(bonus[stat]) }}", badge: "{{ scores[stat] }}"}
  - cards:
      - {label: Armour, value: "{{ armour }}", shape: shield}
      - {label: To hit, value: "{{ signed(to_hit) }}", shape: hexagon}
      - {label: Hit points, value: "{{ hp }}", current: yes, boxes: hp, width: 4}
      - {label: XP, value: "{{ xp or '' }}"}
      - {label: Coins, value: "{{ coins or '' }}"}
  - title: Pack
    hint: "{{ sum(pack.slots) }} of {{ capacity }} slots"
    slots: 4
    capacity: capacity
    table:
      for_each: item in pack
      takes: item.slots
      rows: 8
      columns:
        - {text: "{{ item }}", style: strong}
        - {text: "{{ item.damage ~ ' damage' if item.damage }}", style: small}
  - title: Spell slots
    when: class.casts
    width: 30
    tracks:
      - {for_each: circle in tables.circles, when: "slots[circle]", label: "{{ circle }}", boxes: "slots[circle]", shape: circles}
  - title: Spells
    when: class.casts
    width: 70
    entries:
      - {for_each: "spell in [spells[circle] for circle in tables.circles]", name: "{{ spell }} ({{ lower(spell.circle) }})", text: "{{ spell.text }}"}
  - {title: Spells and their slots, only: blank, lines: 4}
  - {title: Notes, lines: 3, fill: yes}
