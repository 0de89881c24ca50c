# Dutch
quotes: “”
inner_quotes: ‘’
thousands: "."
decimal: ","
capitals: dutch
elisions: [s, t, n, k, m, r, ns]
regions: [NL, BE]
