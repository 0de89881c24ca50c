panels:
  - {id: notes, entries: [{id: tools, text: "Carries {{ join(tools) }}"}]}
