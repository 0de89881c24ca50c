# Laid over templates/packet.yaml, which brings the number, name and player columns.
roster:
  columns:
    - {id: class, before: player, head: Class, text: "{{ join(classes, ' / ') }} {{ level }}"}
    - {id: ac, before: player, head: AC, text: "{{ ac }}", align: right}
    - {id: grit, before: player, head: Grit, text: "{{ grit }}", align: right}
    - {id: flesh, before: player, head: Flesh, text: "{{ flesh }}", align: right}
    - id: save
      before: player
      head: "{{ 'Saves, Str to Cha' if options.complex_saves else 'Save' }}"
      text: "{{ join([saves[stat] for stat in tables.stats], ' ') if saves else join([save, '+'], '') if save > 1 else 'auto' }}"
      align: right
    - {id: alertness, before: player, head: Alert., text: "{{ skills.alertness }}", align: right}
    - {id: charm, before: player, head: Charm, text: "{{ skills.charm }}", align: right}
    - {id: attack, before: player, head: Best attack, text: "{{ signed(best_attack.to_hit) }}, {{ best_attack.damage }}"}

pick_list:
  columns:
    - {id: name, note: "{{ join([join(classes, ' / '), level], ' ') }}{{ ', ' + lower(source) if source else '' }}"}
    - {id: pitch, before: player, head: The pitch, text: "{{ motive }}", note: "{{ join(classes.pitch, ' ') }}"}
    - id: good_at
      before: player
      head: Good at
      text: "{{ capital(join(classes.good_at, ', ')) }}"
      note: "{{ join(first(spells, 3) or [join([tables.skills[id], skills[id]], ' ') for id in first(ranked(skills), 2)]) }}"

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
    - {id: attacking, spare: yes}
    - {id: actions, spare: yes}
    - {id: mishaps, when: source}
    - {id: experiments, when: source, spare: yes}
    - {id: bleeding_out, when: options.bleeding_out, spare: yes}
    - {id: horrible_wounds, when: options.horrible_wounds, spare: yes}
    - {id: healing, spare: yes}
    - {id: wrestling, spare: yes}
    - {id: time, spare: yes}
    - {id: encumbrance, spare: yes}
    - {id: morale, spare: yes}
    - {id: hazards, when: not source, spare: yes}
    - {id: chases, when: not source, spare: yes}
