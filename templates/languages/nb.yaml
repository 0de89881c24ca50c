# Norwegian Bokmål
quotes: «»
inner_quotes: ‘’
thousands: space
decimal: ","
alphabet: {z: æ=ä ø=ö å=aa}
regions: ["NO"]
