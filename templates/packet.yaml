# Every game's packet.yaml is laid over this one.
roster:
  title: GM’s roster
  columns:
    - {id: number, head: "No.", text: "{{ number }}", align: right}
    - {id: name, head: Name, text: "{{ name }}", style: strong}
    - {id: player, head: Player, text: "{{ player }}", blank: yes}

pick_list:
  title: Pick a character
  text: Choose one, put your name beside it and pass the page on. The number is on the sheet.
  columns:
    - {id: number, head: "No.", text: "{{ number }}", align: right, style: big}
    - {id: name, head: Who, text: "{{ name }}", style: strong}
    - {id: player, head: Taken by, text: "{{ player }}", blank: yes}

tent:
  title: Name tents
  name: "{{ name }}"

reference:
  title: Rules at a glance

# The few words that the program itself puts on a page. Change them to publish in another language.
words:
  contents: Contents
  continued: continued
  page: p.
  in_force: In force
  name: Name
  notes: Notes
  loot: Loot
  fold: fold
  cut: cut
  seed: seed
  number: "no."
  options: options
  blank_sheet: Character sheet
