# Russian
quotes: «»
inner_quotes: „“
thousands: space
decimal: ","
regions: [RU]
