id: options
title: Optional Rules
sections:
  - id: choosing_options
    text: |
      The game runs without any of these. Agree on them before play, rather than just after somebody dies.

  - id: multiclass
    option: multiclass
    text: |
      | Pair | HD | Save | Picks | Carry |
      |:--|:-:|:-:|:-:|:-:|
      {% for one in tables.classes %}{% set place = loop.index %}
      {% for other in tables.classes %}{% if loop.index > place %}
      | {{ one }}, {{ other }} | {{ max(one.hit_die, other.hit_die) }} | {{ min(one.save, other.save) }}+ | {{ max(one.gear_picks, other.gear_picks) }} | {{ max(one.capacity, other.capacity) }} |
      {% endif %}{% endfor %}
      {% endfor %}

  - id: complex_saves
    option: complex-saves
    table:
      for_each: stat in tables.stats
      columns:
        - {id: stat, head: Save, text: "{{ stat.short }}", style: strong}
        - {id: against, head: Against, text: "{{ capital(stat.saves_against) }}"}

  - {id: switching_class, option: switching-class}

  - id: bleeding_out
    option: bleeding-out
    text: |
      A friend who passes a Medicine roll can choose to:

      - slow the bleeding from rounds to turns;
      - stop bleeding that is already counted in turns;
      - bring you from 0 flesh up to 1;
      - wake you.

  - {id: horrible_wounds, option: horrible-wounds}

  - id: spell_levels
    title: Spell levels
    text: |
      There is no rule for these. If you miss them, borrow another game’s.

  - id: hacking
    title: Now make it yours
    style: aside
    text: |
      These rules have no setting because they are waiting for yours. Rename the classes, swap a skill, and rewrite the
      gear and the spells until they smell of the place. When the book is silent, pick a skill or a save and roll.

  - {id: last_light, text: '![](art/lantern.svg "A lit lantern"){.fill .wide width=50mm}'}
