# Turkish
quotes: “”
inner_quotes: ‘’
thousands: "."
decimal: ","
capitals: turkish
alphabet: {c: ç, g: ğ, h: ı, o: ö, s: ş, u: ü}
regions: [TR]
