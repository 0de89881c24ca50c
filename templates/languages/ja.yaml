# Japanese
quotes: 「」
inner_quotes: 『』
thousands: ","
decimal: "."
regions: [JP]
