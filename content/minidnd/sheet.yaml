frame: yes
panels:
  - id: heading
    heading:
      over: "{{ title }}"
      name: "{{ name }}"
      text: "{{ look }} {{ motive }}"
      captions: [Name, Look and motive]
      portrait: yes
      blanks:
        - {id: player, label: Player, value: "{{ player }}"}

  - id: vitals
    cards:
      - {id: hp, label: HP, value: "{{ hp }}", current: yes, boxes: hp, note: Returns after every fight, width: 6.5, blank_boxes: 24}
      - {id: ac, label: AC, value: "{{ ac }}", shape: shield}
      - {id: hd, label: "HD of {{ most_hd }}", value: "{{ level }}", shape: hexagon}
      - {id: copper, label: Copper, value: "{{ copper }}", shape: circle}

  - id: stats
    cards:
      - id: stat
        for_each: stat in tables.stats
        label: "{{ stat }} ({{ stat.short }})"
        value: "{{ signed(mods[stat]) }}"
        badge: "{{ stats[stat] }}"

  - id: stat_damage
    title: Stat damage
    hint: Each tick is −1 to that modifier, and heals in a week.
    table:
      for_each: stat in tables.stats
      columns:
        - {id: name, text: "{{ stat.short }}", style: strong, width: 6}
        - {id: track, boxes: "stats[stat]", width: 40, blank_boxes: 15}
        - {id: zero, text: "At score 0 (all ticked), {{ stat.at_zero }}", style: small, width: 54}

  # It comes first, so that a panel which a hack adds after `weapon` parts no row.
  - id: initiative
    width: 19
    cards:
      - {id: initiative, label: Initiative, value: "{{ signed(mods.dexterity) }}", note: Dex contest}

  - id: weapon
    title: Weapon
    hint: d20 + bonus, at or over their AC
    width: 81
    table:
      for_each: attack in attacks
      die: d20
      columns:
        - {id: name, text: "{{ attack }}", style: strong, width: 30}
        - {id: to_hit, text: "{{ signed(attack.to_hit) }}", note: to hit, style: big, width: 18}
        - {id: damage, text: "{{ attack.damage }}", note: damage, style: big, width: 22}
        - {id: text, text: "{{ attack.text }}", style: small, width: 30}

  - id: gear
    title: Gear
    width: 62
    slots: 3
    table:
      for_each: item in kit
      rows: 6
      columns:
        - {id: name, text: "{{ item }}", style: strong, boxes: item.uses}

  - id: targets
    title: Targets
    hint: d20 + mod, at or over
    width: 38
    table:
      for_each: rung in tables.targets
      columns:
        - {id: target, text: "{{ rung.target }}", style: strong, width: 10, align: right}
        - {id: name, text: "{{ rung }}", width: 90}

  - id: harm
    title: Scars and survival
    entries:
      - {id: scars, when: scars, for_each: scar in scars, name: "Scar: {{ lower(scar) }}", text: "{{ scar.text }}"}
      - id: afflictions
        when: afflictions
        for_each: one in afflictions
        name: "Affliction: {{ lower(one) }}"
        text: "{{ one.text }}"
      - id: death_save
        beside: hp
        name: Death save
        text: >
          Damage past your HP comes off Pys, and calls for a Pys check against the attack roll. Fail and you are knocked out and
          dying: dead in an hour without care.
      - id: second_hd
        when: level == 1
        name: Your next HD
        text: "Fail a death save and live. You gain a scar and +{{ hit_die }} HP, for good."
      - id: third_hd
        when: level == 2
        name: Your next HD
        text: "Roll a d6 at each failed death save. On a 1 you gain an affliction and +{{ hit_die }} HP, for good."
      - {id: no_more_hd, when: level >= most_hd, name: Your next HD, text: There is none. This is as tough as people get.}

  - {id: blank_scars, only: blank, title: Scars and afflictions, lines: 3}

  - id: options
    title: Options in force
    entries:
      - id: damage_types
        when: options.damage_types
        name: Damage types
        text: >
          With the right tools (you have none), a minute of first aid brings round someone who is dying, and refills
          their HP if the fight is over. Under stress, check Savvy.
      - id: exploding_dice
        when: options.exploding_dice
        name: Exploding dice
        text: "A 20 on a check counts as 19: roll again and add, as often as it happens."
      - id: rituals
        when: options.rituals
        name: Rituals
        text: Check Savvy. A 100 cp magic circle is worth +1, and so is a sapient sacrifice; each is used up.

  - {id: notes, title: Notes and loot, lines: 2, fill: yes, spare: yes}
