panels:
  - heading: {over: "{{ title }}", name: "{{ name }}", under: "{{ background }}", captions: [Name, Background], portrait: yes}
  - cards:
      - {for_each: ability in tables.abilities, label: "{{ ability }}", value: "{{ scores[ability] }}", shape: circle}
      - {label: Pluck, value: "{{ background.pluck }}", current: yes, boxes: background.pluck, blank_boxes: 6, width: 2}
  - title: Who you are
    entries:
      - {text: "{{ background.text }}"}
      - {name: Knack, text: "{{ background.knack }}"}
      - {for_each: question in background.roll_tables, name: "{{ question }}", text: "{{ answers[question] }}"}
      - {name: What have you lost?, text: "{{ loss }}"}
  - title: Satchel
    slots: 2
    capacity: satchel
    table: {for_each: item in kit, takes: item.slots or 1, columns: [{text: "{{ item }}", note: "{{ item.text }}"}]}
  - {title: Notes, lines: 2, fill: yes}
