# Pictures that the book prints beside the class or the gear of the same id.

drawings:
  rows:
    - {id: fighter, text: "![A shield over a sword](art/fighter.svg){height=12mm}"}
    - {id: expert, text: "![A key and two lockpicks](art/expert.svg){height=12mm}"}
    - {id: survivor, text: "![A helmet with three arrows in it](art/survivor.svg){height=12mm}"}
    - {id: spellcaster, text: "![An eye in a flame over a book](art/spellcaster.svg){height=12mm}"}
    - {id: light_weapon, text: "![](art/light_weapon.svg){height=4.2mm}"}
    - {id: hand_weapon, text: "![](art/hand_weapon.svg){height=4.2mm}"}
    - {id: two_handed_weapon, text: "![](art/two_handed_weapon.svg){height=4.2mm}"}
    - {id: polearm, text: "![](art/polearm.svg){height=4.2mm}"}
    - {id: thrown_weapon, text: "![](art/thrown_weapon.svg){height=4.2mm}"}
    - {id: heavy_ranged_weapon, text: "![](art/heavy_ranged_weapon.svg){height=4.2mm}"}
    - {id: simple_ranged_weapon, text: "![](art/simple_ranged_weapon.svg){height=4.2mm}"}
    - {id: unarmed, text: "![](art/unarmed.svg){height=4.2mm}"}
    - {id: light_armour, text: "![](art/light_armour.svg){height=4.2mm}"}
    - {id: medium_armour, text: "![](art/medium_armour.svg){height=4.2mm}"}
    - {id: heavy_armour, text: "![](art/heavy_armour.svg){height=4.2mm}"}
    - {id: shield, text: "![](art/shield.svg){height=4.2mm}"}
