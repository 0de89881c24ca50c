roster:
  columns:
    - {id: class, before: player, head: Class, text: "{{ class }} {{ level }}"}
    - {id: to_hit, before: player, head: To hit, text: "{{ signed(to_hit) }}", align: centre}
    - {id: hp, before: player, head: HP, text: "{{ hp }}", align: centre}
    - {id: armour, before: player, head: Armour, text: "{{ armour }}", align: centre}
  details:
    - &pack {name: Pack, text: "{{ pack }}."}
    - &spells {when: class.casts, name: Spells, text: "{{ [spells[circle] for circle in tables.circles] }}."}
  track: [{name: HP, boxes: hp}]
pick_list:
  columns:
    - {id: name, note: "{{ class }} {{ level }}"}
    - {id: pitch, before: player, head: The pitch, text: "{{ class.text }}"}
  details: [*pack, *spells]
tent:
  under: "{{ class }}"
  cards:
    - {label: Armour, value: "{{ armour }}", shape: shield}
    - {label: To hit, value: "{{ signed(to_hit) }}", shape: hexagon}
    - {label: HP, value: "{{ hp }}", shape: heart}
reference:
  sections: [{id: dice}, {id: casting, when: class.casts}]
