# Laid over templates/packet.yaml, which brings the number, name and player columns.
roster:
  columns:
    - {id: hd, before: player, head: HD, text: "{{ level }}", align: centre}
    - {id: hp, before: player, head: HP, text: "{{ hp }}", align: centre}
    - {id: ac, before: player, head: AC, text: "{{ ac }}", align: centre}
    - {id: dexterity, before: player, head: Dex, text: "{{ signed(mods.dexterity) }}", align: centre}
    - {id: physique, before: player, head: Pys, text: "{{ signed(mods.physique) }}", align: centre}
    - {id: savvy, before: player, head: Sav, text: "{{ signed(mods.savvy) }}", align: centre}
    - {id: attack, before: player, head: Attack, text: "{{ weapon }} {{ signed(first(attacks).to_hit) }}, {{ weapon_die }}"}
  details:
    - &kit {id: kit, name: Kit, text: "{{ join([weapon, kit]) }}, {{ copper }} cp."}
    - &scars {id: scars, when: scars, name: Scars, text: "{{ join([scars, afflictions]) }}."}
    - {id: motive, name: Motive, text: "{{ motive }}"}
  track:
    - {id: hp, name: HP, boxes: hp}
    - {id: physique, name: Pys, boxes: stats.physique}

pick_list:
  columns:
    - {id: name, note: "{{ level }} HD, {{ lower(weapon) }}"}
    - {id: pitch, before: player, head: The pitch, text: "{{ motive }}"}
    - id: good_at
      before: player
      head: Best at
      text: "{{ tables.stats[first(ranked(mods))] }} {{ signed(max(mods)) }}"
  details:
    - {id: look, name: Look, text: "{{ look }}"}
    - *kit
    - *scars

tent:
  under: "{{ look }}"
  cards:
    - {id: hp, label: HP, value: "{{ hp }}"}
    - {id: ac, label: AC, value: "{{ ac }}", shape: shield}
    - {id: stats, for_each: stat in tables.stats, label: "{{ stat.short }}", value: "{{ signed(mods[stat]) }}"}
    - {id: to_hit, label: To hit, value: "{{ signed(first(attacks).to_hit) }}"}
    - {id: damage, label: Damage, value: "{{ weapon_die }}"}

reference:
  sections:
    - {id: checks}
    - {id: combat, spare: yes}
    - {id: damage, spare: yes}
    - {id: damage_types, when: options.damage_types, spare: yes}
    - {id: first_aid, when: options.damage_types, spare: yes}
    - {id: exploding_dice, when: options.exploding_dice, spare: yes}
    - {id: rituals, when: options.rituals, spare: yes}
    - {id: advancement, spare: yes}
    - {id: belongings, spare: yes}
