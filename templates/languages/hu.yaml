# Hungarian
quotes: „”
inner_quotes: »«
thousands: space
decimal: ","
group_from: 10000
alphabet: {c: cs, d: dz dzs, g: gy, l: ly, n: ny, o: ö=ő, s: sz, t: ty, u: ü=ű, z: zs}
regions: [HU]
