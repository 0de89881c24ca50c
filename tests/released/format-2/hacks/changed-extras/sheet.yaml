panels:
  - id: heading
    heading:
      blanks: [{id: coins, extra: yes, label: Crowns}]
