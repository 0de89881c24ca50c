# Hebrew
quotes: ””
inner_quotes: ’’
thousands: ","
decimal: "."
direction: right to left
regions: [IL]
