id: playing
title: Playing the Game
sections:
  - id: skill_rolls
    title: Skill rolls
    text: |
      When it matters whether you manage something, roll a d6. You pass if it comes up **at or under** your chance.

      Nothing is hopeless and nothing is certain. At a chance of 0, roll 2d6 and pass only on double 1. At 6, roll 2d6
      and fail only on double 6; if the number matters, keep either die.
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
      cheers a 6 on a Stealth roll has just been heard cheering.

  - id: saves
    title: Saves
    text: |
      When something horrible is about to happen to you, the GM may allow a save. Roll a d20, and escape if it comes up
      **at or over** your number. A save of {{ max(tables.classes.save) }}+ works
      {{ percent(chance('d20', max(tables.classes.save))) }} of the time and one of {{ min(tables.classes.save) }}+ works
      {{ percent(chance('d20', min(tables.classes.save))) }}, so it is better not to need one.

  - id: time
    title: A turn is not a round
    style: aside
    text: |
      A **turn** is {{ turn_minutes }} minutes of exploring: one room searched, one corridor crept along. A **round** is
      {{ round_seconds }} seconds of fighting: one attack. A spell that lasts a turn outlasts
      {{ turn_minutes * 60 // round_seconds }} rounds, and probably the fight.

  - id: hazards
    title: Hazards
    text: |
      **Poison.** Save, or suffer whatever it does.

      **Disease and parasites.** Save at intervals. Each failure hurts; two passes in a row and you are cured.

      **Total darkness.** Any failed roll becomes a disaster. You fall, you hit a friend, you break something that you
      needed. Bring a lamp.

      **Madness.** The GM says what kind. It may change how you earn XP and levels, or it may simply be yours to play.

  - id: death
    title: Death
    text: |
      You die at 0 flesh. You die if any stat falls to 0. You also die when the GM says so, because the ceiling was
      very heavy; the GM should usually allow a save first, but does not have to. For gentler endings, see
      [the options](#options).

  - id: healing
    title: Healing
    text: |
      One turn of rest restores all your grit. Flesh is slower: a night’s sleep heals 1, or 2 somewhere comfortable.

      **Treatment** takes a turn and can be repeated. The healer rolls Medicine. On a pass, the patient regains flesh
      equal to the die when they next sleep. On a failure, they lose 1 flesh at once.

  - id: experience
    title: Experience
    text: |
      You earn 1 XP for each coin’s worth of treasure that you recover. Killing things earns only exercise.

      Each new level adds a roll of your hit die to your grit, with no Con this time, makes your save 1 better and brings
      [your class’s gains](#classes). Flesh never grows. Level {{ count(tables.levels) }} is the top, and may come with
      a castle or a cult.
    table:
      for_each: step in range(1, ceil(count(tables.levels) / 2))
      columns:
        - {id: level, head: Level, text: "{{ step }}", style: strong, align: centre}
        - {id: xp, head: Total XP, text: "{{ commas(lookup(tables.levels, step).xp) }}", align: right}
        - id: later_level
          head: Level
          text: "{{ first([row.roll for row in tables.levels if row.roll == join(step + ceil(count(tables.levels) / 2))]) }}"
          style: strong
          align: centre
        - id: later_xp
          head: Total XP
          text: "{{ first([commas(row.xp) for row in tables.levels if row.roll == join(step + ceil(count(tables.levels) / 2))]) }}"
          align: right
