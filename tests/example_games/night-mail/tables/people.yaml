names:
  rows: [Ada Frank, Bram Sealey, Cora Twine, Dov Penny, Edie Stamp, Fitz Wicket, Gwen Latch, Hal Gummer]

stats:
  rows:
    - {id: legs, text: Running and wading}
    - {id: nerve, text: Not looking round}
    - {id: nose, text: Finding the way}
    - {id: manners, text: Doorsteps and dogs}

backgrounds:
  die: d6
  columns: {stat: tables.stats, years: dice, gear: tables.gear, secrets: list}
  rows:
    - id: poacher
      roll: 1-3
      stat: nose
      years: 2d6
      gear: [ferret, lamp]
      secrets: [Shot the squire’s hat, Is afraid of rabbits]
    - id: sexton
      roll: 4-5
      stat: nerve
      years: d4
      gear: [spade]
      secrets: [Buried an empty box, Hears the bell on dry nights]
    - id: footman
      roll: 6
      stat: manners
      years: d8+10
      gear: [livery, umbrella]
      secrets: [Reads the letters, Is the rightful earl]

posts:
  columns: {stat: tables.stats, minimum: number}
  rows:
    - {id: walker, text: "Once a night, know a short cut."}
    - {id: rider, stat: legs, minimum: 2, text: "Your pony outruns anything with fewer than {{ level + 4 }} legs."}
    - {id: dead_letter_clerk, stat: nerve, minimum: 3, text: "The dead must sign for things, and answer {{ plural(level, 'question') }}."}

gear:
  columns: {price: number}
  rows:
    - {id: ferret, text: Goes where you cannot}
    - {id: spade, text: Settles arguments}
    - {id: livery, text: Opens front doors}
    - {id: biscuits, price: 4, text: Buys off one dog}
    - {id: whistle, price: 6, text: Heard a mile off}
    - {id: lamp, price: 10, text: Burns until dawn}
    - {id: umbrella, price: 12, text: Keeps the sack dry}
    - {id: waders, price: 20, text: Cross any ford}
    - {id: map, price: 30, text: Right as of last year}
