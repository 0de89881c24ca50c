# Everything to the left, under heavy rules, and tables with lines instead of stripes.
cover: {design: zine}
styles:
  title: {align: left}
  part: {align: left, rule: over, rule_weight: 6}
  chapter: {rule: over, rule_weight: 3}
  aside: {frame: bar, rule_weight: 4}
  rule: {align: left, frame: box, rule_weight: 2}
  panel: {rule_weight: 1.2}
  steps: {ornament: square}
  statblock: {frame: box, rule_weight: 1.2}
  table: {rule_weight: 1.2}
  table_head: {rule_weight: 1.2}
  cell: {fill: none, rule: under}
  running_foot: {rule_weight: 0}
  panel_title: {rule_weight: 2}
