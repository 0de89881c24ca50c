names: [Ash, Bryony, "No", Eel +1, Eel -1]
stats: [Wade, Watch, Whistle]
charms:
  columns: {circle: number, cost: number, looks: list}
  rows:
    - {name: Ward +1, circle: 0, cost: 1, looks: [reed, bone]}
    - {name: Ward -1, circle: 0, cost: 2, looks: [tin]}
    - {name: Fog, circle: 1, cost: 3}
    - {name: Lure, circle: 2, cost: 3, looks: [glass]}
    - {name: Flood, circle: 3, cost: 6}
