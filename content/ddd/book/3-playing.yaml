id: playing
title: Playing and Fighting
start: top
sections:
  - id: conversation
    text: |
      The GM describes, you say what you do, and mostly that settles it. When it does not, there are three rolls:
      a [skill](#skill_rolls), a save and an attack.

  - id: saves
    title: Saves
    text: |
      When something horrible is about to happen to you, the GM may allow a save. Roll a d20, and escape if it comes up
      **at or over** your number. A save of {{ max(tables.classes.save) }}+ works
      {{ percent(chance(d20, max(tables.classes.save))) }} of the time and one of {{ min(tables.classes.save) }}+ works
      {{ percent(chance(d20, min(tables.classes.save))) }}, so it is better not to need one.

  - id: time
    title: A turn is not a round
    style: aside
    text: |
      A **turn** is {{ turn_minutes }} minutes of exploring: one room searched, one corridor crept along. A **round** is
      {{ round_seconds }} seconds of fighting: one attack. A one-turn spell is good for {{ turn_minutes * 60 // round_seconds }}
      rounds, which should see out the fight.

  - id: meeting
    title: First contact
    text: |
      Name a **leader**, whose skills are rolled for the whole party. The post carries no authority whatsoever.

      When two groups are about to meet, each side rolls Alertness for **surprise**:
    table: tables.surprise

  - id: reaction
    text: |
      If the other side’s mood is in doubt, roll Charm for their **reaction**. Pass and they will talk; fail and they
      are hostile.

  - id: attacking
    title: Fighting
    text: |
      Flip a coin for **initiative**. The sides then alternate, everyone on a side acting together.

      To **attack**, roll a d20 and add your bonus. You hit if the total is at or over the target’s AC. Damage comes off
      grit first and then off flesh. Grit is no help against an ambush or a natural 20.

      If your class has **free stances**, you can fight defensively or recklessly and take the bonus without the penalty.

  - id: actions
    table:
      for_each: action in tables.actions
      title: In a round, do one of these
      columns: [name, text]

  - id: hit_odds
    text: |
      {% set armours = [one for one in [unarmoured_ac, tables.gear.base_ac] if one] %}
      Table: Your chance to hit

      | Bonus {% for armour in armours %}| AC {{ armour }} {% endfor %}|
      |:-:{% for armour in armours %}|:-:{% endfor %}|
      {% for bonus in [0, 2, 4] %}
      | **{{ signed(bonus) }}** {% for armour in armours %}| {{ percent(chance(d20, armour - bonus)) }} {% endfor %}|
      {% endfor %}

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
      Few things want to die for a corridor. When your foes are doing very badly, and only then, roll Charm. Pass, and their nerve goes.

  - id: chases
    title: Chases
    text: |
      Both sides roll Athletics each round. **Tracking** works the same way, with the hunter’s Alertness against the
      quarry’s Stealth and a turn for each roll.
    table: tables.chases

  - id: death
    title: Death
    text: |
      ![](art/skull.svg "A skull with a candle guttering on top"){.right width=19mm}

      You die at 0 flesh. You die if any stat falls to 0. You also die when the GM says so, because the ceiling was
      very heavy; the GM should usually allow a save first, but does not have to. For gentler endings, see
      [the options](#options).

  - id: healing
    title: Healing
    text: |
      Sit down for a turn and all your grit comes back. Flesh mends in your sleep: 1 a night, or 2 in comfort.

      **Patching someone up** costs a turn and a Medicine roll, as often as they will let you. Pass, and their next
      sleep mends as much flesh as the die shows. Fail, and they lose 1&nbsp;flesh at once.

  - {id: night_light, text: '![](art/lantern.svg "A lit lantern"){.fill width=26mm}'}

  - id: camp_drawing
    text: '![](art/camp.svg "A camp fire, a bedroll and a dented shield"){.fill .wide width=150mm}'
