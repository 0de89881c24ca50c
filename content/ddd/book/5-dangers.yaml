id: dangers
title: Hazards
sections:
  - id: hazards
    text: |
      Not everything that kills adventurers has the decency to roll to hit.

      **Poison.** Save, or suffer whatever it does.

      **Disease and parasites.** Every so often, save. Each failure hurts; two passes in a row cure you.

      **Total darkness.** Any failed roll becomes a disaster. You fall, you hit a friend, you break something that you
      needed. Bring a lamp.

      **Madness.** Its nature is up to the GM. Some kinds change how you earn XP and levels; others are just yours
      to play.

  - id: corridor
    text: '![](art/corridor.svg "A passage with a door, a spiked pit and eyes in a far doorway"){.fill .wide}'
