landscape: yes
frame: yes

# The plain blank. Each playbook below uses these panels by their ids, and adds its own.
panels:
  - id: heading
    width: 56
    heading:
      over: "{{ title }}"
      name: "{{ name }}"
      under: "{{ playbook }}"
      text: "{{ playbook.text }}"
      picture: "art/{{ playbook.id }}.svg"
      captions: [Name, Playbook]
      blanks:
        - {label: Look, value: "{{ look }}", width: 3}
        - {label: Player, value: "{{ player }}", width: 1.6}
  - id: stats
    width: 44
    title: Roll 2d6 and add
    hint: 10+ done; 7–9 at a price; else mark the tide
    cards:
      - {for_each: stat in tables.stats, label: "{{ stat }}", value: "{{ signed(stats[stat]) }}", shape: circle}
  - id: moves
    width: 38
    title: Moves
    hint: tick another after each crossing
    entries:
      - {for_each: move in playbook.moves, name: "{{ move }}", text: "{{ move.text }}", ticked: move in moves}
      # Those from another playbook, and any that the GM made up.
      - {for_each: move in moves, when: move not in playbook.moves, name: "{{ move }}", text: "{{ move.text }}", ticked: yes}
  - {id: notes, below: yes, title: Notes, lines: 1, fill: yes}
  - id: trouble
    width: 31
    title: Trouble
    tracks:
      - {label: The tide, shape: clock, boxes: tide_segments, note: "When it is full, the far bank is gone until tomorrow."}
      - {label: Hurts, marks: hurts}
  - id: bonds
    below: yes
    title: Bonds
    hint: +1 to help them
    entries:
      - text: I trust **{{ trusted or '____' }}**, who {{ playbook.trusts }}.
      - text: I am watching **{{ doubted or '____' }}**, who {{ playbook.doubts }}.
  - {id: debts, below: yes, title: What the river owes you, lines: 1, fill: yes, spare: yes}
  - {id: passengers, width: 31, title: Passengers, lines: 1, fill: yes}

layouts:
  - id: pilot
    when: playbook == 'pilot'
    panels:
      - use: heading
      - use: stats
      - use: moves
      - use: notes
      - use: trouble
      - use: bonds
      - use: debts
      - title: The ferry
        width: 31
        tracks:
          - {label: Hull, marks: "['Sound', 'Weeping', 'Holed', 'Awash']", ticked: 1}
          - {label: Coal, boxes: 6, shape: circles, note: Burn one to outrun anything for a scene.}
      - {use: passengers, below: yes}

  - id: lamplighter
    when: playbook == 'lamplighter'
    panels:
      - use: heading
      - use: stats
      - use: moves
      - use: notes
      - use: trouble
      - use: bonds
      - use: debts
      - title: The lamp
        width: 31
        tracks:
          - {label: Oil, shape: clock, boxes: 6, note: "When it is all burnt, the dead begin to wander."}
      - for_each: ghost in ghosts
        copies: 2
        below: yes
        title: A ghost
        hint: and its patience
        tracks:
          - {label: "{{ ghost }}", boxes: 3, shape: circles, note: "{{ ghost.text }}"}
      - {use: passengers, below: yes, title: Messages to carry home, spare: yes}

  - id: stowaway
    when: playbook == 'stowaway'
    panels:
      - use: heading
      - use: stats
      - use: moves
      - use: notes
      - use: trouble
      - use: bonds
      - use: debts
      - title: Pockets
        width: 31
        slots: 2
        table:
          for_each: thing in ranked(oddments, 'pockets')
          takes: thing.pockets
          rows: 8
          columns: [name]
      - title: Suspicion
        below: yes
        tracks:
          - {label: The river notices, shape: clock, boxes: 4, note: "Mark it when you eat, bleed or laugh."}
      - {use: passengers, below: yes, title: Lies told so far, spare: yes}
