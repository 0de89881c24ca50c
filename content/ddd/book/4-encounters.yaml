id: encounters
title: Meeting and Fighting
sections:
  - id: meeting
    title: First contact
    text: |
      Name a **leader**, whose skills are rolled for the whole party. The post carries no authority whatsoever.

      When two groups are about to meet, each side rolls Alertness for **surprise**:
    table:
      for_each: row in tables.surprise
      columns:
        - {id: name, text: "{{ row }}", style: strong}
        - {id: text, text: "{{ row.text }}"}

  - id: reaction
    text: |
      If the other side’s mood is in doubt, roll Charm for their **reaction**. Pass and they will talk; fail and they
      are hostile.

  - id: attacking
    title: Fighting
    text: |
      Flip a coin for **initiative**. One whole side acts, then the other, and so on until somebody thinks better of it.

      To **attack**, roll a d20 and add your bonus. You hit if the total is at or over the target’s AC. Damage comes off
      grit first and then off flesh, except that a natural 20 or an ambush goes straight to flesh.

  - id: actions
    table:
      for_each: action in tables.actions
      title: In a round, do one of these
      columns:
        - {id: name, text: "{{ action }}", style: strong}
        - {id: text, text: "{{ action.text }}"}

  - id: wrestling
    title: Wrestling
    text: |
      Roll d20 + Str against your foe’s d20 plus whatever fits. A tie changes nothing. The winner may do one thing:

      - grab the loser;
      - snatch something they are holding;
      - deal damage, being on top, if the two of you were already wrestling;
      - pin a foe who is already grabbed.

  - id: morale
    title: Morale
    text: |
      Few things want to die for a corridor. When your foes are doing very badly, and only then, roll Charm. On a pass
      they run.

  - id: chases
    title: Chases
    text: |
      Both sides roll Athletics each round. **Tracking** works the same way, with the hunter’s Alertness against the
      quarry’s Stealth and a turn for each roll.
    table:
      for_each: row in tables.chases
      columns:
        - {id: name, text: "{{ row }}", style: strong}
        - {id: text, text: "{{ row.text }}"}
