# Tables that are used at the table.

actions:
  rows:
    - {id: attack, text: "You may also move, or draw or drop something."}
    - {id: defensive, name: Defensive stance, text: "+{{ stance }} AC, −{{ stance }} to hit."}
    - {id: reckless, name: Reckless stance, text: "+{{ stance }} to hit, −{{ stance }} AC."}
    - {id: aim, text: "Do nothing this round; +{{ aim_bonus }} to hit in the next."}
    - {id: sneak_attack, text: "Pass Stealth, and your next attack goes straight to flesh."}
    - {id: cast, name: Cast a spell, text: As your source allows.}
    - {id: wrestle, text: "d20 + Str against the foe’s roll."}

surprise:
  rows:
    - {id: both, name: Both pass, text: They spot each other at a distance.}
    - {id: neither, name: Both fail, text: They walk into each other.}
    - {id: one, name: One passes, text: That side takes position and gets a free round.}

chases:
  rows:
    - {id: same, name: Same result, text: The chase goes on.}
    - {id: runner, name: Only the runner passes, text: A clean escape.}
    - {id: chaser, name: Only the chaser passes, text: "Caught, with a free attack."}

breakage:
  die: d6
  rows:
    - {id: ruined, roll: 1, text: Ruined.}
    - {id: damaged, roll: 2-3, text: "Damaged: −1 on rolls with it from now on."}
    - {id: fine, roll: 4-6, text: "Fine, this time."}
