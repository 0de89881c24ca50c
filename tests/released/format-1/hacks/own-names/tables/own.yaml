party_bonds: [Sworn, Indebted]
foe_threats: {die: d2, rows: [The bailiff, A cousin]}
drawings: [A map, A likeness]
