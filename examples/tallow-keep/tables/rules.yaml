stats: [Brawn, Wits, Spirit]

bonuses:
  columns: {bonus: number}
  rows:
    - {roll: 3-5, bonus: -2}
    - {roll: 6-8, bonus: -1}
    - {roll: 9-12, bonus: 0}
    - {roll: 13-15, bonus: 1}
    - {roll: 16-18, bonus: 2}

classes:
  columns: {prime: tables.stats, hit_die: dice, casts: flag, kit: tables.gear}
  rows:
    - {name: Doorward, prime: brawn, hit_die: d10, kit: [poleaxe, mail_coat], text: You go first. Once a fight you may take a blow meant for a friend.}
    - {name: Chandler, prime: wits, hit_die: d4, casts: yes, kit: [wick_knife, book_of_flames], text: You read spells in a flame. Any candle will do.}
    - {name: Sexton, prime: spirit, hit_die: d6, casts: yes, kit: [spade, handbell], text: The dead know you. They let you speak before they strike.}

attack_bonus:
  grid:
    - [Class, 1, 2-3, 4-5]
    - [Doorward, +2, +3, +5]
    - [Chandler, +0, +0, +1]
    - [Sexton, +1, +2, +3]

circles: [Spark, Flame, Blaze]

spell_slots:
  grid:
    - [Level, Spark, Flame, Blaze]
    - [1, 2, –, –]
    - [2, 3, –, –]
    - [3, 3, 1, –]
    - [4, 4, 2, –]
    - [5, 4, 2, 1]

spells:
  columns: {circle: tables.circles}
  rows:
    - {name: Kindle, circle: spark, text: Every wick that you can see lights.}
    - {name: Wax seal, circle: spark, text: A door stays shut for an hour.}
    - {name: Moth, circle: spark, text: A moth leads you to the nearest other light.}
    - {name: Soft as tallow, circle: spark, text: Close a wound for d6 hit points.}
    - {name: Long shadow, circle: flame, text: Your shadow fetches one small thing.}
    - {name: Smoke shape, circle: flame, text: Pass through a keyhole without your gear.}
    - {name: Vigil, circle: flame, text: Nothing dead enters your light while you kneel.}
    - {name: Second dawn, circle: blaze, text: Daylight fills the room. The dead take 4d6.}
    - {name: Relight, circle: blaze, text: Someone who died this hour gets up.}

gear:
  columns: {bulk: number, damage: dice, armour: number, light: flag}
  rows:
    - {name: Poleaxe, bulk: 2, damage: d10}
    - {name: Spade, bulk: 2, damage: d8}
    - {name: Sword, bulk: 1, damage: d8}
    - {name: Wick knife, bulk: 1, damage: d4}
    - {name: Mail coat, bulk: 2, armour: 4}
    - {name: Book of flames, bulk: 1}
    - {name: Handbell, bulk: 1}
    - {name: Horn lantern, bulk: 1, light: yes}

finds:
  die: d6
  columns: {bulk: number, damage: dice, light: flag}
  rows:
    - {id: candles, name: "{{ roll(d4+1) }} candles", bulk: 1, light: yes}
    - {id: rope, name: "{{ roll(d4*10) }} feet of rope", bulk: 1}
    - {id: scroll, name: "Scroll of {{ roll(tables.spells, 'a random spell') }}", bulk: 1}
    - {name: Short ladder, bulk: 2}
    - {id: trinket, name: "{{ roll(tables.trinkets, 'A trinket') }}"}
    - {id: twice, name: "{{ roll(tables.finds, 2, 'Roll twice more') }}"}

trinkets: [Silver snuffer, Glass eye, Key with no teeth, Saint in a walnut]
names: [Aldith, Bertil, Cuddy, Dorrit, Eskil, Fenna, Gervase, Hawise, Ingram, Jocosa, Kester, Linnet]
