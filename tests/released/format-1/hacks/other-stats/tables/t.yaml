stats: [{id: charisma, remove: yes}, {id: wisdom, remove: yes}, {id: luck, short: Lck}]
skills: [{id: charm, stat: luck}, {id: alertness, stat: luck}]
levels: [{id: level_0, roll: 0, xp: 0, before: level_1}]
