# Ukrainian
quotes: «»
inner_quotes: „“
thousands: space
decimal: ","
regions: [UA]
