# German
quotes: „“
inner_quotes: ‚‘
thousands: "."
decimal: ","
die_letter: W
odds_heads: [gewicht, gewichtung, häufigkeit, wahrscheinlichkeit]
unnumbered_titles: [inhalt, vorwort, anhang, nachwort, glossar, register, impressum, danksagung, lizenz]
elisions: [s, n, ne, nen, nem, ner]
apostrophe_after: [s, ß, x, z]
regions: [DE, AT, LU]

words:
  contents: Inhalt
  index: Register
  continued: Fortsetzung
  page: S.
  secret: Geheim
  handout: Handout
  in_force: In Kraft
  name: Name
  notes: Notizen
  loot: Beute
  fold: falten
  cut: schneiden
  seed: Seed
  number: Nr.
  options: Optionen
  blank_sheet: Charakterbogen
  level: Stufe
  raw: wie gewürfelt
  party_of: Gruppe von
  class: Klasse
  left_blank: frei gelassen
  roster: Übersicht für die SL
  pick_list: Wähle einen Charakter
  pick_list_text: Such dir einen aus, schreib deinen Namen daneben und gib das Blatt weiter. Die Nummer steht auf dem Bogen.
  table: Tisch
  tents: Namensschilder
  reference: Regeln auf einen Blick
  number_head: Nr.
  player: Gespielt von
  who: Wer
  taken_by: Vergeben an
  yes: ja
  no: nein
  picture: Bild
  secret_key: geheim
  rulebook: Regelwerk
  cards: Karten
  sheets: Charakterbögen
  of: von
  tick_box: Kästchen
  current: jetzt
  maximum: max.
  portrait: Porträt
  slots: Plätze
  over_capacity: über der Traglast
  roll: Wurf
  part: Teil
  chapter: Kapitel
  cover: Umschlag
  dark: Dunkelmodus
  close: Schließen
  characters: Figuren
  sheet: Bogen
  rules: Regeln
  not_kept: Kreuze und Notizen werden hier nicht gespeichert. Öffne die Datei dafür in einem Browser.
  left_over: Von einem früheren Bogen

variants:
  CH: &swiss
    quotes: «»
    inner_quotes: ‹›
    thousands: ’
    also_thousands: "'"
    decimal: "."
  LI: *swiss
