steps:
  - {pick: name, from: tables.names, deal: evenly}
  - {roll: nerve, dice: 2d6}
  - {id: brave, extra: yes, prefer: nerve >= 6, because: nobody should start a coward}
  - {pick: omen, extra: yes, from: tables.omens}
  - {pick: vow, extra: yes, from: tables.vows}
  - {pick: tools, from: tables.tools, count: 2, weight: 3 if omen and row.load else 1}
  - {let: lights, extra: yes, be: "count([tool for tool in tools if tool.bright])"}
  - {let: pace, be: stride + level}
