drawings: {remove: yes}
foe_threats: {remove: yes}
gear_pairs: {remove: yes}
