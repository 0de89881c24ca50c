id: characters
title: Making a Character
sections:
  - id: welcome
    text: |
      You are nobody in particular, and you are about to go somewhere dangerous because it has money in it. One person
      is the GM, who runs the world and rules on whatever these pages forgot. Everyone else needs a pencil, the usual
      dice and five minutes to make a character. Try not to get attached.

  - id: checklist
    title: From nothing to nobody
    style: steps
    text: |
      1. [ ] Roll **{{ stat_dice }}** for each stat.
      2. [ ] Choose a **class**. You are level 1, with {{ tables.levels.level_1.xp }} XP.
      3. [ ] Roll your **hit die** (HD) for flesh and for grit.
      4. [ ] Spend your picks to [pack a bag](#gear).
      5. [ ] If you have magic, roll your [spells](#magic).
      6. [ ] Work out your [numbers and skills](#numbers).
      7. [ ] Think of a **name**, and a reason to go.

  - id: stats
    title: Roll your stats
    text: |
      Roll {{ stat_dice }} for each of {{ join(tables.stats, ', ', ' and ') }}, in order. Wisdom is
      perception; bring your own good sense.

      If the dice have been cruel, you may **invert** them: every score becomes {{ invert_from }} minus itself. It is
      all or none, so the weakling becomes a giant and the genius forgets how doors work.

      Each score gives a **modifier**, and from here on {{ join(tables.stats.short, ', ', ' and ') }} mean the
      modifiers. If a score changes, so does all that hangs on it.
    table:
      for_each: band in tables.modifiers
      fold: 2
      columns:
        - {id: score, head: Score, text: "{{ band.roll }}", align: centre}
        - {id: modifier, head: Mod, text: "{{ signed(band.modifier) if band.modifier else 0 }}", style: strong, align: centre}
        - id: odds
          head: Odds
          text: "{{ percent(share(stat_dice, tables.modifiers, band), 1) }}"
          align: right

  - id: classes
    title: Choose a class
    table:
      for_each: class in tables.classes
      panels: 4
      columns:
        - {id: name, text: "{{ first([one.text for one in tables.drawings if one.id == class.id]) }} {{ class }}"}
        - {id: hit_die, head: HD, text: "{{ class.hit_die }}"}
        - {id: save, head: Save, text: "{{ class.save }}+"}
        - {id: picks, head: Picks, text: "{{ class.gear_picks }}"}
        - {id: capacity, head: Carry, text: "{{ class.capacity }}"}
        - {id: about, text: "{{ 'The ' + class.name + ' ' + class.about if class.about else '' }}"}
        - {id: good_at, head: Good at, text: "{{ capital(class.good_at) }}."}
        - {id: benefits, head: Benefits, text: "{{ capital(join([one.rule or one.text for one in class.features], '; ')) }}."}

  - id: numbers
    title: Do the sums
    text: |
      **Flesh** is your body, and you have only the one. Roll your hit die and add Con. **Grit** is luck, footwork and
      plot armour. Roll the hit die again and add Con again. Neither can start below 1.

      **Save.** Take your class’s save and subtract Con, then 1 more for each level after the first. Lower is better,
      and there is no floor: at 1 or less you pass without rolling.

      **Armour class** (AC) is {{ unarmoured_ac }}, or your armour’s base, plus Dex. A shield adds
      {{ max(0, tables.gear.ac_bonus) }}.

      **To hit.** Add Str in melee and Dex at range, thrown weapons included. Fighters add their level as well.

      **Damage** is the weapon’s die plus Str. That goes for fists and bows too, but not for heavy ranged weapons, nor
      for anything that is not a weapon. A hit always deals at least 1.

  - id: skills
    title: Work out your skills
    text: |
      A skill is a chance in {{ skill_cap }}. Start from {{ skill_base }}, then add the stat’s modifier, any points from
      your class and +1 for the right tool. Only then hold the total between 0 and {{ skill_cap }}.

      An expert may not place a point that would lift a skill past {{ skill_cap }} before tools; points with nowhere to
      go stay unspent. A survivor has no such limit, and always feeds the same skill.
    table:
      for_each: skill in tables.skills
      columns:
        - {id: name, head: Skill, text: "{{ skill }}", style: strong}
        - {id: stat, head: Stat, text: "{{ skill.stat.short }}"}
        - {id: about, head: Covers, text: "{{ capital(skill.about) }}"}

  - id: skill_rolls
    title: Skill rolls
    style: rule
    text: |
      When it matters whether you manage something, roll a d6. You pass if it comes up **at or under** your chance.

      Nothing is hopeless and nothing is certain. With a chance of 0, roll 2d6: double 1 still passes. With 6, roll 2d6:
      only double 6 fails, and if the number matters you may keep either die.
    table:
      for_each: line in ['Passes']
      columns:
        - {id: label, head: Chance, text: "{{ line }}", style: strong}
        - {id: at_0, head: "0", text: "{{ percent(chance(2d6, 2, 2)) }}", align: centre}
        - {id: at_1, head: "1", text: "{{ percent(chance(d6, 1, 1)) }}", align: centre}
        - {id: at_2, head: "2", text: "{{ percent(chance(d6, 1, 2)) }}", align: centre}
        - {id: at_3, head: "3", text: "{{ percent(chance(d6, 1, 3)) }}", align: centre}
        - {id: at_4, head: "4", text: "{{ percent(chance(d6, 1, 4)) }}", align: centre}
        - {id: at_5, head: "5", text: "{{ percent(chance(d6, 1, 5)) }}", align: centre}
        - {id: at_6, head: "6", text: "{{ percent(chance(2d6, 2, 11)) }}", align: centre}

  - id: roll_low
    title: Low is good. Sometimes.
    style: aside
    text: |
      Everybody forgets this, so say it twice: on the **d6 you want low**, and on the **d20 you want high**. Anyone who
      cheers a 6 on a Stealth roll has just been heard.

  - id: last_touches
    title: Last touches
    text: |
      Give yourself a name and a reason to go adventuring, and if you have magic, say where it came from. Stop there.
      At level 1 you have no backstory and no importance; those are what play is for.

      Be an elf, a robot or three goblins in a coat if you like. Species is pure fiction and changes no rule. If the GM
      vetoes your choice, you are human.

  - id: experience
    title: Experience
    text: |
      ![](art/chest.svg "An open chest heaped with coins"){.right width=24mm}

      You earn 1 XP for each coin’s worth of treasure that you recover. Killing things earns only exercise.

      Each new level adds a roll of your hit die to your grit, with no Con this time, makes your save 1 better and brings
      [your class’s gains](#classes). Flesh never grows. Level {{ count(tables.levels) }} is the top, and may come with
      a castle or a cult.
    table:
      for_each: step in range(1, ceil(count(tables.levels) / 2))
      columns:
        - {id: level, head: Level, text: "{{ step }}", style: strong, align: right}
        - {id: xp, head: Total XP, text: "{{ commas(lookup(tables.levels, step).xp) }}", align: right}
        # Not a `fold`, since hacks change these two by their ids.
        - id: later_level
          head: Level
          text: "{{ first([row.roll for row in tables.levels if row.roll == join(step + ceil(count(tables.levels) / 2))]) }}"
          style: strong
          align: right
        - id: later_xp
          head: Total XP
          text: "{{ first([commas(row.xp) for row in tables.levels if row.roll == join(step + ceil(count(tables.levels) / 2))]) }}"
          align: right

  - id: example
    title: "For example: {{ example.name }}"
    style: example
    text: |
      The dice give us {% for stat in tables.stats %}{{ example.rolled[stat] }}{{ '.' if loop.last else ', ' }}{% endfor %}
      {% if example.inverted %}That is dismal, so we invert the lot and get {{ example.stats }}.{% else %}Those will do as they are.{% endif %}
      The modifiers are {% for stat in tables.stats %}{{ signed(example.mods[stat]) }}{{ '.' if loop.last else ', ' }}{% endfor %}

      We choose the **{{ example.classes }}**. The {{ example.hit_die }} shows {{ example.flesh_roll }} and then
      {{ example.grit_rolls }}, so with Con {{ signed(example.mods.constitution) }} that is **{{ example.flesh }} flesh** and
      **{{ example.grit }} grit**, and the save is **{{ example.save }}+**.

      We spend {{ count(example.gear) }} picks ({{ lower(example.gear) }}) for a load of {{ example.load }}
      against a capacity of {{ example.capacity }}, and **AC&nbsp;{{ example.ac }}**. We describe the weapon as “{{ lower(example.best_attack) }}”:
      **{{ signed(example.best_attack.to_hit) }} to hit** for **{{ example.best_attack.damage }}**.
      {% set best = first(ranked(example.skills)) %}No skill beats {{ tables.skills[best] }}, at
      {{ example.skills[best] }} in {{ skill_cap }}.
      {% if example.source %}The magic is {{ lower(example.source) }}, and the dice teach
      {{ lower(join(example.spells, ', ', ' and ')) }}.{% endif %}

      And why risk it? {{ example.motive }}

  - {id: hoard, text: '![](art/hoard.svg "A heap of coins, with a crown, a sword and dice"){.fill .wide width=150mm}'}
