id: options
title: Optional Rules
sections:
  - id: choosing_options
    text: |
      The game runs without any of these. Agree on them before play, rather than just after somebody dies.

  - {id: multiclass, option: multiclass}

  - id: complex_saves
    option: complex-saves
    table:
      for_each: stat in tables.stats
      columns:
        - {id: stat, head: Save, text: "{{ stat.short }}", style: strong}
        - {id: against, head: Against, text: "{{ capital(stat.saves_against) }}"}

  - id: bleeding_out
    option: bleeding-out
    text: |
      Each passed Medicine roll does one of these:

      - slows the bleeding from rounds to turns;
      - stops bleeding that is already counted in turns;
      - gives 1 flesh to someone at 0;
      - wakes the patient.

  - {id: horrible_wounds, option: horrible-wounds}
  - {id: switching_class, option: switching-class}

  - id: spell_levels
    title: Spell levels
    text: |
      There is no rule for these. If you miss them, borrow another game’s.
