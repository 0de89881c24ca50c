steps:
  - {id: brave, extra: yes, prefer: nerve >= 9}
  - {pick: mark, extra: yes, from: tables.marks}
