title: The Dark
sections:
  - id: dice
    title: Rolling
    text: |
      To try something risky, roll a d20 and add a bonus: 12 or more does it. To strike, add your attack bonus and Brawn, and
      match the foe's armour. Without a light, roll twice and take the worse. At 0 hit points you die when the next candle does.

      A room relit is 1 XP; {{ rooms_a_floor }} XP is a level.
  - id: casting
    title: Casting
    text: |
      Chandlers and sextons know one spell for each slot. To cast, spend a slot of the spell's circle. A night beside a fire
      brings them all back.
    table: {of: spell_slots, title: Spell slots}
  - table: {of: spells, title: Spells, columns: [name, circle, text]}
