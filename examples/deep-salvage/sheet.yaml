panels:
  - id: vitals
    cards:
      - {id: breath, label: Breath, value: "{{ breath }}", boxes: breath, note: Rounds, width: 2}
