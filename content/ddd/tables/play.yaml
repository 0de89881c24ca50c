# Tables that are used at the table.

actions:
  rows:
    - {id: attack, text: "You may also move, or draw or drop something."}
    - {id: defensive, name: Defensive stance, text: "Fight at +{{ stance }} AC, −{{ stance }} to hit."}
    - {id: reckless, name: Reckless stance, text: "Fight at +{{ stance }} to hit, −{{ stance }} AC."}
    - {id: aim, text: "Do nothing this round; +{{ aim_bonus }} to hit in the next."}
    - {id: sneak_attack, text: "Pass Stealth, and your next attack ignores grit."}
    - {id: cast, name: Cast a spell, text: As your source allows.}
    - {id: wrestle, text: "Get hold of them; see Wrestling."}

surprise:
  rows:
    - {id: both, name: Both pass, text: Each sees the other a good way off.}
    - {id: neither, name: Both fail, text: They walk into each other.}
    - {id: one, name: One passes, text: They choose their ground and have a round to themselves.}

chases:
  rows:
    - {id: same, name: Same result, text: The chase goes on.}
    - {id: runner, name: Only the runner passes, text: A clean escape.}
    - {id: chaser, name: Only the chaser passes, text: "Caught, with a free attack."}

breakage:
  die: d6
  rows:
    - {id: ruined, roll: 1, text: Ruined.}
    - {id: damaged, roll: 2-3, text: "Damaged for good: −1 whenever you use it."}
    - {id: fine, roll: 4-6, text: "Fine, this time."}
