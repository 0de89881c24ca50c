omens: {extra: yes, rows: [Eclipse, Owl]}
marks: {extra: yes, rows: [Scar, Brand]}
