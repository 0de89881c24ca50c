id: round
title: The Round
sections:
  - id: risks
    title: Risks
    text: |
      When the moor objects, roll 2d6 and add a stat. On {{ target }} or more you get by, which at +0 happens
      {{ percent(chance('2d6', target)) }} of the time. Otherwise lose 1 stamina. At none, you sit down until morning.

  - id: parcels
    title: What is in the sack
    text: Roll two d6, one for the tens and one for the units.
    table:
      for_each: row in tables.parcels
      title: Parcels
      die: tables.parcels
      columns:
        - {id: roll, text: "{{ row.roll }}", style: strong, align: centre}
        - {id: name, text: "{{ row }}"}
