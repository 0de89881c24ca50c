# Romanian
quotes: „”
inner_quotes: «»
thousands: "."
decimal: ","
alphabet: {a: ă â, i: î, s: ș=ş, t: ț=ţ}
regions: [RO, MD]
