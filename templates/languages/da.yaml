# Danish
quotes: »«
inner_quotes: ›‹
thousands: "."
decimal: ","
apostrophe_after: [s, x, z]
alphabet: {z: æ=ä ø=ö å=aa}
regions: [DK]
