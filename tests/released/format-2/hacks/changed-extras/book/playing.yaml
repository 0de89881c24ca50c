id: playing
sections: [{id: hit_odds, extra: yes, title: Odds}]
