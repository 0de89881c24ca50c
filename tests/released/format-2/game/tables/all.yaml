names: [Ada, Brin, Cole, Dara, Edda, Finn, Gail, Hob]
tools:
  columns: {load: number, bright: flag}
  rows: [{id: lamp, load: 1, bright: yes}, {id: pole, load: 2}, {id: chalk, load: 0}, {id: candle, load: 0, bright: yes}]
omens: {extra: yes, rows: [Crow, Comet, Frost]}
vows:
  extra: yes
  columns: {omen: tables.omens}
  rows: [{name: Silence, omen: crow}, {name: Fasting, omen: frost}]
