# Panels run down the page. Those whose widths add up to 100 share a row; `spare` ones are dropped by --up 2.
frame: yes
panels:
  - id: heading
    heading:
      over: "{{ title }}"
      name: "{{ name }}"
      under: "Level {{ level }} {{ join(classes, ' / ') }}"
      text: "{{ look }} {{ motive }}"
      captions: [Name, "Class, level and reason to adventure"]
      portrait: yes
      blanks:
        - {id: player, label: Player, value: "{{ player }}", width: 1.7}
        - id: xp
          label: XP
          value: "{{ commas(total_xp) }}"
        - {id: coins, label: Coins, value: "{{ commas(coins) if coins else '' }}"}
        - {id: initiative, label: Initiative, width: 1.1}

  - id: vitals
    cards:
      - {id: ac, label: AC, value: "{{ ac }}", shape: shield}
      - id: save
        when: not options.complex_saves
        label: Save
        value: "{{ save ~ '+' if save > 1 else 'auto' }}"
        note: "{{ 'automatic' if save <= 1 else '' }}"
        shape: hexagon
      - {id: grit, label: Grit, value: "{{ grit }}", current: yes, boxes: grit, note: Lose this first, width: 2.7, blank_boxes: 20}
      - {id: flesh, label: Flesh, value: "{{ flesh }}", current: yes, boxes: flesh, note: Then this, width: 3.5, blank_boxes: 10}

  - id: stats
    cards:
      - id: stat
        for_each: stat in tables.stats
        label: "{{ stat }}"
        value: "{{ signed(mods[stat]) }}"
        badge: "{{ stats[stat] }}"

  - id: saves
    when: options.complex_saves
    spare: yes
    cards:
      - &save
        id: save
        for_each: stat in tables.stats
        label: "{{ stat.short }} save"
        value: "{{ saves[stat] ~ '+' if saves[stat] > 1 else 'auto' }}"
        note: "{{ stat.saves_against }}"

  - id: half_saves
    when: options.complex_saves
    only: half
    cards:
      - {<<: *save, note: ""}

  - id: attacks
    title: Attacks
    hint: Flip a coin for initiative. Roll high. A hit deals at least 1.
    table:
      for_each: attack in ranked(ranked(attacks, 'damage'), 'to_hit')   # the best comes first
      die: d20
      columns:
        - {id: name, text: "{{ attack }}", style: strong, width: 29}
        - {id: to_hit, text: "{{ signed(attack.to_hit) }}", note: to hit, style: big, width: 17}
        - {id: damage, text: "{{ attack.damage }}", note: damage, style: big, width: 26}
        - {id: text, text: "{{ attack.text }}", style: small, width: 28}

  - id: skills
    title: Skills
    hint: Roll low
    width: 50
    spare_columns: [pips]
    table:
      for_each: skill in tables.skills
      die: d6
      columns:
        - {id: name, text: "{{ skill }}"}
        - {id: chance, text: "{{ skills[skill] }}", style: big, align: right}
        - {id: pips, pips: "skills[skill]"}
        - {id: about, text: "{{ skill.about }}", style: small}

  - id: gear
    title: Gear
    hint: "Load {{ load }} of {{ capacity }}{{ ': encumbered, so −1 chance, −3 on d20s, half speed' if load > capacity else '' }}"
    width: 50
    slots: 2
    table:
      for_each: item in kit
      rows: 8
      columns:
        - {id: name, text: "{{ item }}", style: strong}
        - {id: text, text: "{{ item.text }}", boxes: item.uses, style: small}
        - {id: load, head: Load, text: "{{ item.load }}", align: right}

  - id: magic
    when: source
    title: "Magic: {{ source }}"
    hint: "{{ origin }}"
    columns: 2
    entries:
      - {id: casting, style: aside, name: Casting, text: "{{ source.text }}"}
      - {id: failures, style: row, for_each: row in source.on_failure, name: "{{ row.roll }}", text: "{{ row.short or row.text }}"}
      - id: slots
        when: source.slots
        style: aside
        name: "Memorised:"
        text: "{{ join(in_mind or ['______________' for slot in range(1, level)]) }}"
      - {id: spells, style: lead, for_each: spell in spells, name: "{{ spell }}", text: "{{ spell.text }}"}

  - {id: blank_talents, only: blank, title: Class benefits and spells, hint: Any stat at 0 kills you., lines: 4}

  - id: talents
    title: Talents and fate
    hint: Any stat at 0 kills you.
    entries:
      - {id: party_bond, when: bonded_to, name: Bond, text: "{{ bonded_to }} {{ bond_story }}"}
      - {id: features, when: features, for_each: feature in features, name: "{{ feature }}", text: "{{ feature.text }}"}
      - id: next_level
        when: next_xp
        name: "Level {{ level + 1 }}, at {{ commas(next_xp) }} XP"
        text: "{{ join(['+' ~ hit_die ~ ' grit', 'save 1 better', features.next], ', ', ' and ') }}."
      - {id: top_level, when: not next_xp, name: The top level, text: "Time for a castle, or a cult."}
      - id: death
        beside: flesh
        when: not options.bleeding_out and not options.horrible_wounds
        name: "At 0 flesh:"
        text: you die.
      - id: bleeding
        beside: flesh
        when: options.bleeding_out and not options.horrible_wounds
        name: "At 0 flesh:"
        text: "unconscious and bleeding out; dead after {{ plural(bleeding_rounds, 'round') }} unless Medicine helps."
        boxes: bleeding_rounds
      - id: wounds
        beside: flesh
        when: options.horrible_wounds and not options.bleeding_out
        name: "At 0 flesh:"
        text: save. Pass and you live with a horrible wound; fail and you die.
      - id: wounds_or_bleeding
        beside: flesh
        when: options.horrible_wounds and options.bleeding_out
        name: "At 0 flesh:"
        text: "save. Pass: a horrible wound. Fail: unconscious and bleeding out. Dead after {{ plural(bleeding_rounds, 'round') }}."
        boxes: bleeding_rounds
      - id: switching
        when: options.switching_class
        name: Switching class
        text: Only if the story demands it; it costs a level.

  - {id: notes, title: Notes and loot, lines: 2, fill: yes, spare: yes}

  - id: reminder
    title: At the table
    hint: "A round is {{ round_seconds }} seconds; a turn is {{ turn_minutes }} minutes."
    spare: yes
    columns: 3
    entries:
      - id: skills
        name: Skills
        text: d6, at or under your number. At 0, only double 1 on 2d6 passes; at 6, only double 6 fails.
      - {id: saves, name: Saves, text: "d20, at or over your number."}
      - id: attacks
        name: Attacks
        text: d20 + bonus, at or over AC. An ambush or natural 20 skips grit.
      - id: stances
        name: Stances
        text: "Defensive +{{ stance }} AC, −{{ stance }} to hit; reckless the reverse."
      - {id: aim, name: "Aim:", text: "+{{ aim_bonus }} next round."}
      - {id: rest, name: Rest, text: "A turn restores all grit. A night heals 1 flesh, or 2 in comfort."}
      - id: experiments
        when: source
        name: Altering a spell
        text: Never stronger. Save, or waste it and roll a mishap.
