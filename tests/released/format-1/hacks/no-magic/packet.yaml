pick_list:
  columns:
    - {id: name, note: "{{ classes }} {{ level }}"}
    - {id: pitch, note: "{{ capital(classes.good_at) }}"}
reference:
  replace: yes
  title: Rules
  sections: [{id: skill_rolls}, {id: attacking}]
