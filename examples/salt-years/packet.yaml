roster:
  columns:
    - {id: age, before: player, head: Age, text: "{{ age }}", align: right}
    - {id: shipmate, before: player, head: Shipmate, text: "{{ shipmate }}"}
    - {id: crowns, before: player, head: Crowns, text: "{{ crowns }}", align: right}
  details:
    - {name: Berths, text: "{{ voyages.berth }}."}
    - {when: omen, name: Omen, text: "{{ omen }}"}
  track: [{name: Wind, boxes: wind}]
pick_list:
  columns:
    - {id: name, note: "Aged {{ age }}"}
    - {id: last, before: player, head: Last voyage, text: "{{ voyages[-1].berth }}", note: "{{ voyages[-1].event }}"}
tent:
  under: "{{ voyages[-1].berth }}"
  cards: [{for_each: skill in tables.skills, label: "{{ skill }}", value: "{{ signed(skills[skill]) }}"}]
reference:
  sections: [{id: at-sea}]
