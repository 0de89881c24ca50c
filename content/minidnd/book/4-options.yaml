id: options
title: Optional rules
sections:
  - id: damage_types
    option: damage-types
    table:
      for_each: type in tables.damage_types
      columns:
        - {id: name, head: Type, text: "{{ type }}", style: strong}
        - {id: covers, head: Covers, text: "{{ type.covers }}"}
        - {id: tools, head: Tools, text: "{{ type.tools }}"}

  - id: first_aid
    text: |
      **First aid** takes a minute and cannot be done without the right tools. Nobody starts with any. Under stress it
      also takes a Savvy check, against a target that the GM sets, usually 10-15.

      It ends dying and wakes the patient. During combat it heals nothing; outside combat it restores all HP.

  - id: exploding_dice
    option: exploding-dice
    text: |
      At +0, a target of 25 goes from hopeless to {{ percent(chance('d20!p', 25), 2) }}.

  - {id: rituals, option: rituals}

  - id: clotting_servant
    title: "A ritual: Clotting Servant"
    style: aside
    text: |
      **You will need** a stone basin; a phial of strong venom; a quartz shard, cut with runes of life and bondage; and
      a gallon or more of blood. Any blood will do, and a sacrifice’s keeps its bonus.

      1. Chant for thirty minutes.
      2. Add the venom, together with a drop of your own blood.
      3. Drive the shard into the clot.
      4. Hold a Savvy contest against d20 + gallons + 1.

      Win, and each gallon climbs out of the basin as a blood homunculus: willing, feeble and bad for carpets.

  - id: homunculus
    title: "{{ tables.creatures.homunculus }}"
    style: statblock
    stats:
      HD: "{{ tables.creatures.homunculus.hd }}"
      HP: "{{ tables.creatures.homunculus.hp }}"
      AC: "{{ base_ac + tables.creatures.homunculus.dexterity - average_score }}"
      Dex: "{{ tables.creatures.homunculus.dexterity }}"
      Pys: "{{ tables.creatures.homunculus.physique }}"
      Sav: "{{ tables.creatures.homunculus.savvy }}"
    text: |
      {% set it = tables.creatures.homunculus %}
      **Attack.** {{ it.damage }} damage. A group deals up to {{ it.group_damage }} together.

      **Barely alive.** It makes no death saves and is never dying, but at Pys 0 it is destroyed.

      **Easily led.** At Sav 0 it obeys whoever did that damage, until its Sav returns.

      **A clot.** It is immune to whatever could not hurt one. Bleed does nothing; Bludgeon, Burn and Bane all work.
