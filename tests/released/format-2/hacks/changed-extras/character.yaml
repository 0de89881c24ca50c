steps:
  - {choose: coins, extra: yes, be: 100 * level}
  - {id: not_too_frail, extra: yes, prefer: flesh >= 3}
