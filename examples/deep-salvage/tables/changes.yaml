classes:
  rows:
    - id: diver
      name: Diver
      good_at: going down and coming back
      about: is a pearl fisher, a wreck robber or whoever drew the short straw. You go down first and come up last.
      hit_die: d8
      save: 14
      gear_picks: 5
      capacity: 6
      features: [deep_lungs]

features:
  rows:
    - id: deep_lungs
      name: Deep lungs
      rule: twice the usual breath; no penalty for fighting underwater
      text: Twice the usual breath, already counted. You fight underwater with no penalty.

skills:
  rows:
    - {id: technology, remove: yes}
    - {id: seamanship, after: medicine, stat: intelligence, about: "boats, pumps, knots, weather"}

gear:
  rows:
    - id: craft_tools
      skill: seamanship
      looks: [Sailmaker's roll, Caulking irons, Bosun's bag]
    - {id: pitons, remove: yes}
    - id: harpoon
      after: polearm
      load: 1
      attack: melee
      damage: d8
      in_a_fight: no penalty underwater
      rule: No penalty underwater.
      looks: [Whaler's harpoon, Sharpened railing, Barbed gaff]
    - id: air_flask
      load: 1
      uses: 3
      rule: "{{ it.uses }} gulps. Each restores all your breath."
      text: A gulp restores all breath
      looks: [Brass air bottle, Tarred pig's bladder, Converted soda siphon]
