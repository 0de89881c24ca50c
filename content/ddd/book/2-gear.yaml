id: gear
title: Gear
start: top
sections:
  - id: picking
    text: |
      ![](art/pack.svg "A rucksack with a bedroll, a rope and a pole"){.left width=23mm}

      Nobody counts coins at the start. Your class gives you a number of **picks**, and each row of these tables costs
      one, be it a suit of plate or a box of matches.

      The entries are generic on purpose. Describe yours however suits you and the setting, and choose with care,
      because the GM is listening: a mace is just the thing for skeletons, and plain bullets only annoy a
      werewolf. If you want something odd or unlisted, the GM decides what it does.

  - id: encumbrance
    title: Load and capacity
    text: |
      Your **capacity** is what your class can carry, plus Str. Carry a load greater than that and you are **encumbered**. You
      move at half speed, and wherever weight matters you take 1 off your chance on d6 rolls and 3 off your d20 rolls.
      Treasure is heavy. This is where the arguments start.

      Count your hands as well. A sword, a shield and a lantern make three.

  - id: weapons
    table:
      for_each: item in [[one for one in tables.gear if one.attack], tables.innate_attacks]
      title: Weapons
      wide: yes
      columns:
        - {id: drawing, text: "{{ first([one.text for one in tables.drawings if one.id == item.id]) }}", align: centre}
        - {id: name, head: Item, text: "{{ item }}", style: strong}
        - {id: load, head: Load, text: "{{ item.load if item in tables.gear else '–' }}", align: centre}
        - {id: kind, head: Kind, text: "{{ item.attack }}"}
        - {id: damage, head: Damage, text: "{{ item.damage }}", align: centre}
        - {id: rule, head: Notes, text: "{{ item.rule or item.text }}"}

  - id: armour
    table:
      for_each: item in [one for one in tables.gear if one.base_ac or one.ac_bonus]
      title: Armour
      columns:
        - {id: drawing, text: "{{ first([one.text for one in tables.drawings if one.id == item.id]) }}", align: centre}
        - {id: name, head: Item, text: "{{ item }}", style: strong}
        - {id: load, head: Load, text: "{{ item.load }}", align: centre}
        - {id: rule, head: Notes, text: "{{ item.rule or item.text }}"}

  - id: packing
    title: If you cannot decide
    style: aside
    text: |
      Take a weapon that suits the better of your Str and Dex, and the best armour that you can carry. Add the tool for
      a skill that you are already good at. Then ask who has the light, who has the means to light it and who has the
      rope. It is never anybody.

      If you take a bow, take the arrows. They are a pick of their own.

  - id: breakage
    title: Breakage
    text: |
      Use a sword as a crowbar, or otherwise mistreat your gear, and the GM will ask for this roll. It also serves to
      see whether supplies have run out or a light has died.
    table:
      of: tables.breakage
      title: Misused gear
      columns: [roll, text]

  - id: equipment
    title: Kit
    text: |
      Leave a little capacity spare. The whole idea is to come home heavier than you left.

      Anything marked “no rule” still does whatever it would really do. A pole has found more pits than any spell.
    table:
      for_each: item in [one for one in tables.gear if not (one.attack or one.base_ac or one.ac_bonus)]
      columns:
        - {id: name, head: Item, text: "{{ item }}", style: strong}
        - {id: load, head: Load, text: "{{ item.load }}", align: centre}
        - {id: rule, head: Notes, text: "{{ item.rule or item.text }}"}

  - {id: poison, text: '![](art/potion.svg "A bottle marked with a skull and crossbones"){.fill width=28mm}'}

  - id: kit_drawing
    text: '![](art/kit.svg "A pole, rope, pitons, oil, a torch and a helmet, laid out in a row"){.fill .wide width=150mm}'
