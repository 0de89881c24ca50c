# English. Other languages fall back on these quotes, separators, die letter and words.
quotes: “”
inner_quotes: ‘’
thousands: ","
decimal: "."
die_letter: d
odds_heads: [odds, chance, chances, probability, likelihood, frequency, freq, weight, weighting, percent, percentage]
number_words: [one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen,
  sixteen, seventeen, eighteen, nineteen, twenty, twenty-one, twenty-two, twenty-three, twenty-four, twenty-five,
  twenty-six, twenty-seven, twenty-eight, twenty-nine, thirty]
unnumbered_titles: [contents, table of contents, foreword, preface, appendix, appendices, afterword, glossary, index,
  bibliography, credits, acknowledgements, acknowledgments, licence, license, legal information]
elisions: [tis, twas, twere, twill, twould, em, til, n, n', neath, gainst, twixt]
regions: [GB, US, AU, CA, IE, NZ]

words:
  contents: Contents
  index: Index
  continued: continued
  page: p.
  secret: Secret
  handout: Handout
  in_force: In force
  name: Name
  notes: Notes
  loot: Loot
  fold: fold
  cut: cut
  seed: seed
  number: no.
  options: options
  blank_sheet: Character sheet
  level: level
  raw: raw
  party_of: party of
  class: class
  left_blank: left blank
  roster: GM’s roster
  pick_list: Pick a character
  pick_list_text: Choose one, put your name beside it and pass the page on. The number is on the sheet.
  table: Table
  tents: Name tents
  reference: Rules at a glance
  number_head: No.
  player: Player
  who: Who
  taken_by: Taken by
  yes: yes
  no: no
  picture: Picture
  secret_key: secret
  rulebook: Rulebook
  cards: Cards
  sheets: Character sheets
  of: of
  tick_box: box
  current: now
  maximum: max
  portrait: Portrait
  slots: slots
  over_capacity: over capacity
  roll: Roll
  part: Part
  chapter: Chapter
  cover: Cover
  dark: Dark mode
  close: Close
  characters: Characters
  sheet: Sheet
  rules: Rules
  not_kept: Ticks and notes are not kept here. To keep them, open this file in a web browser.
  left_over: From an earlier sheet
