# Finnish
quotes: ””
inner_quotes: ’’
thousands: space
decimal: ","
alphabet: {z: å ä=æ ö=ø}
regions: [FI]
