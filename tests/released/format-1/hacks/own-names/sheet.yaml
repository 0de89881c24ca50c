panels:
  - id: heading
    heading:
      blanks: [{id: initiative, label: Turn order}]
  - {id: purse, title: Purse, entries: [{id: purse, name: Marks, text: "{{ coins }}, and {{ bonded_to }}"}]}
