# Hindi
quotes: “”
inner_quotes: ‘’
thousands: ","
decimal: "."
group_size: 2
regions: [IN]
