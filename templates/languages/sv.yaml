# Swedish
quotes: ””
inner_quotes: ’’
thousands: space
decimal: ","
die_letter: T
alphabet: {z: å ä=æ ö=ø}
regions: [SE, FI]
