# Everything to the left, under heavy rules.
styles:
  title: {align: left}
  chapter: {rule: over, rule_weight: 3}
  panel_title: {rule_weight: 2}
