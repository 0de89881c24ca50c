# Every game's packet.yaml is laid over this one.
# `words` are those of the game's language, in languages/, unless its own packet.yaml overrules them.
roster:
  title: "{{ words.roster }}"
  columns:
    - {id: number, head: "{{ words.number_head }}", text: "{{ number }}", align: right}
    - {id: name, head: "{{ words.name }}", text: "{{ name }}", style: strong}
    - {id: player, head: "{{ words.player }}", text: "{{ player }}", blank: yes}

pick_list:
  title: "{{ words.pick_list }}"
  text: "{{ words.pick_list_text }}"
  columns:
    - {id: number, head: "{{ words.number_head }}", text: "{{ number }}", align: right, style: big}
    - {id: name, head: "{{ words.who }}", text: "{{ name }}", style: strong}
    - {id: player, head: "{{ words.taken_by }}", text: "{{ player }}", blank: yes}

tent:
  title: "{{ words.tents }}"
  name: "{{ name }}"

reference:
  title: "{{ words.reference }}"
