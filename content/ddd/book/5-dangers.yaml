id: dangers
title: Hazards
sections:
  - id: hazards
    text: |
      Not everything that kills adventurers has the decency to roll to hit.

      **Poison.** Save, or suffer whatever it does.

      **Disease and parasites.** Save at intervals. Each failure hurts; two passes in a row and you are cured.

      **Total darkness.** Any failed roll becomes a disaster. You fall, you hit a friend, you break something that you
      needed. Bring a lamp.

      **Madness.** The GM says what kind. It may change how you earn XP and levels, or it may simply be yours to play.
