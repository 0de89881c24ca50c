id: rules
sections: [{id: walking, text: You ride.}]
