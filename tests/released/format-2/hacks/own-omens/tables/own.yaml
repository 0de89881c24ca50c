omens: [Black dog, Red sky]
