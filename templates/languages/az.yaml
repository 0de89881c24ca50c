# Azerbaijani
quotes: “”
inner_quotes: ‘’
thousands: "."
decimal: ","
capitals: turkish
alphabet: {c: ç, e: ə, g: ğ, h: x ı, k: q, o: ö, s: ş, u: ü}
regions: [AZ]
