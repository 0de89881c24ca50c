class_step: playbook
steps:
  - {pick: name, from: tables.names}
  - {distinct: name}
  - {pick: playbook, from: tables.playbooks, deal: evenly}
  - {pick: look, from: tables.looks, deal: evenly}
  - {assign: stats, values: spread, to: tables.stats, favour: row == playbook.best}

  # Everyone has the first move of their playbook, and learns another with each crossing.
  - {pick: moves, from: playbook.moves, count: level + 1, start_with: first(playbook.moves), open: yes}

  - {pick: ghosts, when: playbook == 'lamplighter', from: tables.ghosts, count: 2}
  - {pick: oddments, when: playbook == 'stowaway', from: tables.oddments, count: 3, open: yes}

  # Each names another of the crew. Someone who is rolled alone gets a gap to fill in.
  - bond: trusted
  - bond: doubted
