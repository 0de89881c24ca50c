# Spanish
quotes: «»
inner_quotes: “”
thousands: "."
decimal: ","
odds_heads: [peso, frecuencia, probabilidad]
unnumbered_titles: [índice, prólogo, apéndice, anexo, glosario, créditos, agradecimientos, licencia]
group_from: 10000
alphabet: {n: ñ}
regions: [ES]

words:
  contents: Índice
  index: Índice alfabético
  continued: continuación
  page: pág.
  secret: Secreto
  handout: Ayuda de juego
  in_force: En vigor
  name: Nombre
  notes: Notas
  loot: Botín
  fold: doblar
  cut: cortar
  seed: semilla
  number: n.º
  options: opciones
  blank_sheet: Hoja de personaje
  level: nivel
  raw: sin ajustes
  party_of: grupo de
  class: clase
  left_blank: en blanco
  roster: Lista del DJ
  pick_list: Elige un personaje
  pick_list_text: Elige uno, escribe tu nombre al lado y pasa la lista. El número está en la hoja de personaje.
  table: Mesa
  tents: Carteles de mesa
  reference: Resumen de reglas
  number_head: N.º
  player: Jugador
  who: Quién
  taken_by: Elegido por
  yes: sí
  no: no
  picture: Ilustración
  secret_key: secreto
  rulebook: Libro de reglas
  cards: Cartas
  sheets: Hojas de personaje
  of: de
  tick_box: casilla
  current: actual
  maximum: máx.
  portrait: Retrato
  slots: espacios
  over_capacity: de más
  roll: Tirada
  part: Parte
  chapter: Capítulo
  cover: Cubierta
  dark: Modo oscuro
  close: Cerrar
  characters: Personajes
  sheet: Hoja
  rules: Reglas
  not_kept: Aquí no se guardan las marcas ni las notas. Para guardarlas, abre este archivo en un navegador.
  left_over: De una hoja anterior

variants:
  MX: &with_point
    quotes: “”
    inner_quotes: ‘’
    thousands: ","
    decimal: "."
    group_from: 1000
  "419": *with_point
  CU: *with_point
  DO: *with_point
  GT: *with_point
  HN: *with_point
  NI: *with_point
  PA: *with_point
  PE: *with_point
  PR: *with_point
  SV: *with_point
  US: *with_point
  AR: &with_comma
    quotes: “”
    inner_quotes: ‘’
    group_from: 1000
  BO: *with_comma
  CL: *with_comma
  CO: *with_comma
  EC: *with_comma
  PY: *with_comma
  UY: *with_comma
  VE: *with_comma
