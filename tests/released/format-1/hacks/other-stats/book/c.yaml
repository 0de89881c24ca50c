id: characters
sections: [{id: experience, table: {remove: yes}}]
