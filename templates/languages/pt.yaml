# Portuguese, as in Brazil unless a region says otherwise
quotes: “”
inner_quotes: ‘’
thousands: "."
decimal: ","
odds_heads: [peso, frequência, probabilidade]
unnumbered_titles: [sumário, índice, prefácio, apêndice, anexo, glossário, créditos, agradecimentos, licença]
regions: [BR]

words:
  contents: Sumário
  index: Índice remissivo
  continued: continuação
  page: p.
  secret: Segredo
  handout: Material de apoio
  in_force: Em vigor
  name: Nome
  notes: Anotações
  loot: Tesouro
  fold: dobrar
  cut: cortar
  seed: semente
  number: nº
  options: opções
  blank_sheet: Ficha de personagem
  level: nível
  raw: sem ajustes
  party_of: grupo de
  class: classe
  left_blank: em branco
  roster: Lista do mestre
  pick_list: Escolha um personagem
  pick_list_text: Escolha um, escreva seu nome ao lado e passe a folha adiante. O número está na ficha.
  table: Mesa
  tents: Plaquinhas de nome
  reference: Resumo das regras
  number_head: Nº
  player: Jogador
  who: Quem
  taken_by: Escolhido por
  yes: sim
  no: não
  picture: Ilustração
  secret_key: secreto
  rulebook: Livro de regras
  cards: Cartas
  sheets: Fichas de personagem
  of: de
  tick_box: caixa
  current: atual
  maximum: máx.
  portrait: Retrato
  slots: espaços
  over_capacity: em excesso
  roll: Rolagem
  part: Parte
  chapter: Capítulo
  cover: Capa
  dark: Modo escuro
  close: Fechar
  characters: Personagens
  sheet: Ficha
  rules: Regras
  not_kept: As marcas e as notas não ficam guardadas aqui. Para guardá-las, abra este arquivo em um navegador.
  left_over: De uma ficha anterior

variants:
  PT: &european
    quotes: «»
    inner_quotes: “”
    thousands: space
    also_thousands: "."
    group_from: 10000
    words:
      contents: Índice
      notes: Notas
      number: n.º
      number_head: N.º
      pick_list: Escolhe uma personagem
      pick_list_text: Escolhe uma, escreve o teu nome ao lado e passa a folha. O número está na ficha.
      tents: Marcadores de mesa
      taken_by: Escolhida por
  AO: *european
  MZ: *european
