panels:
  - {id: heading, heading: {name: "{{ name }}"}}
  - id: numbers
    cards:
      - {id: nerve, label: Nerve, value: "{{ nerve }}"}
      - {id: pace, label: Pace, value: "{{ pace }}"}
      - {id: lights, extra: yes, label: Lights, value: "{{ lights }}"}
  - id: notes
    entries:
      - {id: tools, name: Tools, text: "{{ join(tools) }}"}
      - {id: omen, extra: yes, name: Omen, text: "{{ omen }}"}
      - {id: vow, extra: yes, goes_with: tools, name: Vow, text: "{{ vow }}"}
