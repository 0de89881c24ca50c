id: characters
sections: [{id: example, remove: yes}]
