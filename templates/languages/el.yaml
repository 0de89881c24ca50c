# Greek
quotes: «»
inner_quotes: “”
thousands: "."
decimal: ","
capitals: greek
apostrophe_after: [απ, σ, τ, μ, γι]
regions: [GR, CY]
