# Polish
quotes: „”
inner_quotes: «»
thousands: space
decimal: ","
odds_heads: [waga, szansa, prawdopodobieństwo]
unnumbered_titles: [spis treści, przedmowa, dodatek, aneks, słowniczek, indeks, podziękowania, licencja]
group_from: 10000
die_letter: k
alphabet: {a: ą, c: ć, e: ę, l: ł, n: ń, o: ó, s: ś, z: ź ż}
regions: [PL]

words:
  contents: Spis treści
  index: Indeks
  continued: ciąg dalszy
  page: s.
  secret: Sekret
  handout: Pomoc dla graczy
  in_force: Obowiązuje
  name: Imię
  notes: Notatki
  loot: Łupy
  fold: zegnij
  cut: przetnij
  seed: ziarno
  number: nr
  options: opcje
  blank_sheet: Karta postaci
  level: poziom
  raw: czyste rzuty
  party_of: osób w drużynie
  class: klasa
  left_blank: do wpisania
  roster: Lista MG
  pick_list: Wybierz postać
  pick_list_text: Wybierz jedną, wpisz obok swoje imię i podaj kartkę dalej. Numer jest na karcie postaci.
  table: Stół
  tents: Wizytówki na stół
  reference: Skrót zasad
  number_head: Nr
  player: Gracz
  who: Kto
  taken_by: Zajęta przez
  yes: tak
  no: nie
  picture: Ilustracja
  secret_key: tajne
  rulebook: Podręcznik
  cards: Karty
  sheets: Karty postaci
  of: z
  tick_box: kratka
  current: teraz
  maximum: maks.
  portrait: Portret
  slots: miejsc(a)
  over_capacity: ponad limit
  roll: Rzut
  part: Część
  chapter: Rozdział
  cover: Okładka
  dark: Tryb ciemny
  close: Zamknij
  characters: Postacie
  sheet: Karta
  rules: Zasady
  not_kept: Zaznaczenia i notatki nie są tu zapisywane. Aby je zachować, otwórz ten plik w przeglądarce.
  left_over: Z wcześniejszej karty
