# Ukrainian
quotes: «»
inner_quotes: „“
thousands: space
decimal: ","
die_letter: dкд
regions: [UA]
