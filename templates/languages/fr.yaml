# French
quotes: «»
inner_quotes: “”
thousands: narrow space
decimal: ","
odds_heads: [poids, fréquence, probabilité]
unnumbered_titles: [sommaire, préface, avant-propos, annexe, appendice, glossaire, crédits, remerciements]
spacing:
  ":": space
  ";": narrow space
  "!": narrow space
  "?": narrow space
  "«": space
  "»": space
regions: [FR, BE, LU]

words:
  contents: Sommaire
  index: Index
  continued: suite
  page: p.
  secret: Secret
  handout: Aide de jeu
  in_force: En vigueur
  name: Nom
  notes: Notes
  loot: Butin
  fold: plier
  cut: couper
  seed: graine
  number: n°
  options: options
  blank_sheet: Feuille de personnage
  level: niveau
  raw: tirage brut
  party_of: groupe de
  class: classe
  left_blank: en blanc
  roster: Récapitulatif du MJ
  pick_list: Choisissez un personnage
  pick_list_text: Choisissez-en un, inscrivez votre nom à côté et faites passer la page. Le numéro figure sur la feuille.
  table: Table
  tents: Chevalets
  reference: Aide de jeu
  number_head: N°
  player: Joueur
  who: Qui
  taken_by: Pris par
  yes: oui
  no: non
  picture: Illustration
  secret_key: secret
  rulebook: Livre de règles
  cards: Cartes
  sheets: Feuilles de personnage
  of: sur
  tick_box: case
  current: actuel
  maximum: max.
  portrait: Portrait
  slots: emplacements
  over_capacity: en surcharge
  roll: Jet
  part: Partie
  chapter: Chapitre
  cover: Couverture
  dark: Mode sombre
  close: Fermer
  characters: Personnages
  sheet: Fiche
  rules: Règles
  not_kept: Les coches et les notes ne sont pas conservées ici. Pour les garder, ouvrez ce fichier dans un navigateur.
  left_over: D’une fiche précédente

variants:
  CA:
    thousands: space
    spacing:
      ":": space
      ";": if typed
      "!": if typed
      "?": if typed
      "«": space
      "»": space
  CH:
    inner_quotes: ‹›
    also_thousands: "'’"
    spacing:
      ":": narrow space
      ";": narrow space
      "!": narrow space
      "?": narrow space
      "«": narrow space
      "»": narrow space
      "‹": narrow space
      "›": narrow space
