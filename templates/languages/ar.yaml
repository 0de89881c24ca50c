# Arabic. Guillemets are mirrored in right-to-left text, so « still opens.
quotes: «»
inner_quotes: ”“
thousands: ","
decimal: "."
direction: right to left
regions: [EG, SA]
