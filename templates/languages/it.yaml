# Italian
quotes: «»
inner_quotes: “”
thousands: "."
decimal: ","
odds_heads: [peso, frequenza, probabilità]
unnumbered_titles: [indice, prefazione, appendice, glossario, crediti, ringraziamenti, licenza]
elisions: [sto, sta, sti, ste, na]
apostrophe_after: [" po", " mo", " di", " da", " fa", " va", " sta", " de"]
regions: [IT]

words:
  contents: Indice
  index: Indice analitico
  continued: segue
  page: p.
  secret: Segreto
  handout: Documento
  in_force: In vigore
  name: Nome
  notes: Note
  loot: Bottino
  fold: piegare
  cut: tagliare
  seed: seme
  number: n.
  options: opzioni
  blank_sheet: Scheda del personaggio
  level: livello
  raw: tiri puri
  party_of: gruppo di
  class: classe
  left_blank: in bianco
  roster: Elenco del master
  pick_list: Scegli un personaggio
  pick_list_text: Scegline uno, scrivi accanto il tuo nome e passa il foglio. Il numero è sulla scheda.
  table: Tavolo
  tents: Segnaposto
  reference: Regole in breve
  number_head: N.
  player: Giocatore
  who: Chi
  taken_by: Scelto da
  yes: sì
  no: no
  picture: Illustrazione
  secret_key: segreto
  rulebook: Manuale
  cards: Carte
  sheets: Schede dei personaggi
  of: di
  tick_box: casella
  current: attuali
  maximum: max
  portrait: Ritratto
  slots: spazi
  over_capacity: in eccesso
  roll: Tiro
  part: Parte
  chapter: Capitolo
  cover: Copertina
  dark: Modalità scura
  close: Chiudi
  characters: Personaggi
  sheet: Scheda
  rules: Regole
  not_kept: Qui le spunte e le note non vengono salvate. Per conservarle, apri questo file in un browser.
  left_over: Da una scheda precedente

variants:
  CH:
    inner_quotes: ‹›
    thousands: ’
    also_thousands: "'"
    decimal: "."
