panels:
  - heading:
      over: "{{ title }}"
      name: "{{ name }}"
      under: "Aged {{ age }}, after {{ plural(count(voyages), 'voyage') }}"
      captions: [Name, Age]
      portrait: yes
  - cards:
      - {for_each: skill in tables.skills, label: "{{ skill }}", value: "{{ signed(skills[skill]) }}", shape: circle}
  - cards:
      - {label: Wind, value: "{{ wind }}", current: yes, boxes: wind, blank_boxes: 8, width: 3}
      - {label: Crowns, value: "{{ crowns }}"}
  - title: Your years at sea
    table:
      for_each: voyage in voyages
      rows: 6
      columns:
        - {head: Berth, text: "{{ voyage.berth }}", style: strong}
        - {head: What happened, text: "{{ voyage.event }}"}
        - {head: Learned, text: "{{ voyage.berth.teaches }}"}
        - {head: Pay, text: "{{ voyage.pay }}", align: right}
        - {head: Home at, text: "{{ voyage.age }}", align: right}
  - title: The crew
    entries:
      - {when: shipmate, name: Shipmate, text: "{{ shipmate }} {{ tie }}."}
      - {when: omen, name: The omen, text: "You are the youngest. {{ omen }}"}
  - {title: Log, lines: 4, fill: yes}
