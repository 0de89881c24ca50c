# Chinese
quotes: “”
inner_quotes: ‘’
thousands: ","
decimal: "."
regions: [CN, SG]

variants:
  Hans:
    quotes: “”
    inner_quotes: ‘’
  Hant: &traditional
    quotes: 「」
    inner_quotes: 『』
  TW: *traditional
  HK: *traditional
  MO: *traditional
