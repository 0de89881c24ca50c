# The cards are our addition to the game. They hold no rule of their own: every number comes from the tables.
# A panel with `only: blank` is for the whole deck, and one with `only: filled` for a character's own card.

spells:
  title: Spell cards
  for_each: spell in tables.spells
  own: spells
  front:
    over: "Spell {{ spell.roll }}"
    name: "{{ spell }}"
    picture: ["art/{{ spell.id }}.svg", art/spellcaster.svg]
    panels:
      - id: rule
        only: blank
        entries:
          - {id: rule, text: "{{ spell.rule or spell.text }}"}
      - id: text
        only: filled
        entries:
          - {id: text, text: "{{ spell.text }}"}
      - id: level
        only: blank
        when: spell.rule and spell != 'fortune_telling'
        small: yes
        entries:
          - {id: level, style: aside, text: "**{{ level }}** is the caster’s level."}
      - id: casting
        only: filled
        small: yes
        entries:
          - id: inner_power
            when: source == 'inner_power'
            style: aside
            name: "{{ source }}"
            text: Costs 1 flesh, which only sleep heals.
          - id: occult
            when: source == 'occult'
            style: aside
            name: "{{ source }}"
            text: "A turn from the book, or instant if memorised. You can hold {{ level }}."
          - id: faith
            when: source == 'faith'
            style: aside
            name: "{{ source }}"
            text: "Roll {{ source.skill }}, {{ skills[source.skill] }} in {{ skill_cap }}. If you fail, see your sheet."
  back:
    over: "{{ title }}"
    name: Spell
    picture: art/grimoire.svg
    foot: &ours An unofficial addition to the game

gear:
  title: Gear cards
  for_each: item in tables.gear
  own: kit
  front:
    over: "{{ tables.gear[item.id] if item.id in tables.gear and item.name != tables.gear[item.id].name else 'Gear' }}"
    name: "{{ item }}"
    picture:
      - "art/{{ item.id }}.svg"
      - "art/{{ first([one.id for one in tables.gear if item == one.id ~ '']) }}.svg" # what it is `like`
      - art/pack.svg
    panels:
      - id: numbers
        only: blank
        when: &has_numbers item.attack or item.base_ac or item.ac_bonus or item.skill
        cards:
          - {id: damage, when: item.attack, label: Damage, value: "{{ item.damage }}"}
          - {id: base_ac, when: item.base_ac, label: Base AC, value: "{{ item.base_ac }}"}
          - {id: ac_bonus, when: item.ac_bonus, label: AC, value: "{{ signed(item.ac_bonus) }}"}
          - {id: skill, when: item.skill, label: "{{ item.skill }}", value: "+1", width: 1.4}
          - &load {id: load, label: Load, value: "{{ item.load }}"}
      - id: own_numbers
        only: filled
        when: *has_numbers
        cards:
          - id: to_hit
            for_each: attack in attacks
            when: attack.id == item.id and attack.name == item.name
            label: To hit
            value: "{{ signed(attack.to_hit) }}"
          - id: damage
            for_each: attack in attacks
            when: attack.id == item.id and attack.name == item.name
            label: Damage
            value: "{{ attack.damage }}"
            width: 1.4
          # Only the best armour and the best shield count, so a spare shows its own number.
          - id: ac
            when: &is_in_use >-
              (item.base_ac >= unarmoured_ac and item.name == first(ranked(kit, 'base_ac')).name)
              or (item.ac_bonus > 0 and item.name == first(ranked(kit, 'ac_bonus')).name)
            label: Your AC
            value: "{{ ac }}"
          - id: spare
            when: &is_spare {cases: [{when: *is_in_use, then: no}, {otherwise: item.base_ac or item.ac_bonus}]}
            label: "{{ 'Base AC' if item.base_ac else 'AC' }}"
            value: "{{ item.base_ac or signed(item.ac_bonus) }}"
          - id: skill
            when: item.skill
            label: "{{ item.skill }}"
            value: "{{ skills[item.skill] }} in {{ skill_cap }}"
            width: 1.4
          - *load
      - {id: load, when: not (item.attack or item.base_ac or item.ac_bonus or item.skill), width: 29, cards: [*load]}
      - id: rule
        width: 71
        entries:
          - {id: rule, text: "{{ item.rule or item.text }}"}
          - {id: uses, when: item.uses, name: Used, boxes: item.uses}
      - id: attack
        only: blank
        when: item.attack
        small: yes
        entries:
          - id: attack
            style: aside
            text: >
              Add {{ item.attack.stat.short }} to hit{{ '' if item.without_strength else ', and Str to damage' }}.
      - id: armour
        only: blank
        when: item.base_ac
        small: yes
        entries:
          - {id: armour, style: aside, text: "Add Dex. Without armour, it is {{ unarmoured_ac }}."}
      - id: counted
        only: filled
        when: item.skill or item.base_ac or item.ac_bonus
        small: yes
        entries:
          - id: counted
            when: {cases: [{when: item.skill, then: yes}, {otherwise: *is_in_use}]}
            style: aside
            text: That is counted in above.
          - {id: spare, when: *is_spare, style: aside, text: A spare. It adds nothing to your AC.}
  back:
    over: "{{ title }}"
    name: Gear
    picture: art/pack.svg
    foot: *ours
