panels:
  - {id: berth, title: Berth, entries: [{id: seat, name: "{{ seat }}", text: "{{ duty }}; {{ sidearm }}"}]}
