id: growing
title: What you become
sections:
  - id: advancement
    text: |
      The only teacher is nearly dying. The first time you fail a death save, you gain a **scar** and a second hit die,
      for good: roll it and add it to your HP.

      After that, roll a d6 whenever you fail a death save. On a 1 you gain an **affliction** and one more hit die. The
      affliction follows from the attack. Most often it costs you an eye, a hand or a foot; now and then it is a curse
      or a mutation. Nobody gets past {{ most_hd }} HD, so a veteran has one scar, one affliction and opinions.
