# Laid over templates/packet.yaml, which brings the number, name and player columns.
roster:
  columns:
    - {id: class, before: player, head: Class, text: "{{ join(classes, ' / ') }}"}
    - {id: level, before: player, head: Lvl, text: "{{ level }}", align: right}
    - {id: ac, before: player, head: AC, text: "{{ ac }}", style: strong, align: right}
    - {id: grit, before: player, head: Grit, text: "{{ grit }}", align: right}
    - {id: flesh, before: player, head: Flesh, text: "{{ flesh }}", align: right}
    - id: save
      before: player
      when: not options.complex_saves
      head: Save
      text: "{{ join([save, '+'], '') if save > 1 else 'auto' }}"
      align: right
    - id: saves
      before: player
      when: options.complex_saves
      head: "Saves, {{ first(tables.stats).short }} first"
      text: "{{ join([saves[stat] for stat in tables.stats], '/') }}"
      align: centre
    - {id: alertness, before: player, head: Alertness, text: "{{ skills.alertness }}", align: centre}
    - {id: charm, before: player, head: Charm, text: "{{ skills.charm }}", align: centre}
    - {id: attack, before: player, head: Best attack, text: "{{ signed(best_attack.to_hit) }}, {{ best_attack.damage }}"}
  details:
    - &kit {id: kit, name: Kit, text: "{{ join(kit) }}."}
    - &spells {id: spells, when: source, name: "{{ source }}", text: "{{ join(spells) }}."}
    - {id: motive, name: Motive, text: "{{ motive }}"}
    - &bond {id: party_bond, when: bonded_to, name: Bond, text: "{{ bonded_to }} {{ bond_story }}"}
  track:
    - {id: grit, name: Grit, boxes: grit}
    - {id: flesh, name: Flesh, boxes: flesh}

pick_list:
  columns:
    - {id: number, width: 6}
    - {id: name, note: "{{ join(classes, ' / ') }} {{ level }}{{ ', ' + lower(source) if source else '' }}", width: 25}
    - id: pitch
      before: player
      head: The pitch
      text: "{{ motive }}"
      note: >
        Good at {{ join(classes.good_at, ', ', ' and ') }}.
        {{ join([tables.skills[id] ~ ' ' ~ skills[id] ~ ' in ' ~ skill_cap ~ '.' for id in first(ranked(skills), 2) if skills[id] >= 3], ' ') }}
      width: 52
    - {id: player, width: 17}
  details:
    - {id: look, name: Look, text: "{{ look }}"}
    - id: numbers
      name: In a fight
      text: >
        AC {{ ac }}, {{ grit }} grit, {{ flesh }} flesh. {{ best_attack }}, {{ signed(best_attack.to_hit) }} to hit,
        {{ best_attack.damage }} damage.
    - *kit
    - *spells
    - *bond

tent:
  under: "Level {{ level }} {{ join(classes, ' / ') }}"
  cards:
    - {id: ac, label: AC, value: "{{ ac }}", shape: shield}
    - {id: save, when: not saves, label: Save, value: "{{ join([save, '+'], '') if save > 1 else 'auto' }}", shape: hexagon}
    - {id: grit, label: Grit, value: "{{ grit }}"}
    - {id: flesh, label: Flesh, value: "{{ flesh }}"}
    - {id: to_hit, label: To hit, value: "{{ signed(best_attack.to_hit) }}"}
    - {id: damage, label: Damage, value: "{{ best_attack.damage }}"}

# Sections of the book for the back of each sheet. When the page is full, spare ones go, the last first.
reference:
  sections:
    - {id: skill_rolls}
    - {id: saves, spare: yes}
    - {id: meeting, spare: yes}
    - {id: attacking, spare: yes}
    - {id: actions, spare: yes}
    - {id: death, spare: yes}
    - {id: bleeding_out, when: options.bleeding_out, spare: yes}
    - {id: horrible_wounds, when: options.horrible_wounds, spare: yes}
    - {id: healing, spare: yes}
    - {id: encumbrance}
    - {id: experiments, when: source, spare: yes}
    - {id: mishaps, when: source}
    - {id: wrestling, spare: yes}
    - {id: morale, when: not source, spare: yes}
    - {id: hazards, when: not source, spare: yes}
    - {id: chases, when: not source, spare: yes}
    - {id: time, when: no}  # the front of the sheet says it; hacks may name it
