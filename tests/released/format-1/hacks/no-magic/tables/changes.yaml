classes: [{id: spellcaster, remove: yes}]
features: [{id: magical_training, remove: yes}]
spells: {remove: yes}
origins: {remove: yes}
mishaps: {remove: yes}
