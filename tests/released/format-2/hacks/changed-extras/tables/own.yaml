party_bonds: {extra: yes, rows: [owes you a horse.]}
