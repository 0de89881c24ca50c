# Stands in for a game's sheet.yaml when it has none.
panels:
  - id: heading
    heading: {over: "{{ title }}", name: "{{ name }}"}
  - {id: notes, title: "{{ words.notes }}", lines: 3, fill: yes}
