id: options
sections: [{id: spell_levels, remove: yes}]
