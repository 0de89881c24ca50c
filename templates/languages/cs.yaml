# Czech
quotes: „“
inner_quotes: ‚‘
thousands: space
decimal: ","
die_letter: k
alphabet: {c: č, h: ch, r: ř, s: š, z: ž}
regions: [CZ]
