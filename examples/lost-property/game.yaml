format: 2
title: Lost Property
subtitle: Everything goes home by morning
theme: delve
paper: a5
values: {ability_dice: d4+3, best_bonus: 2, satchel: 8, hours: 6}
book:
  cover: cover.svg
  cover_description: An umbrella with a luggage label, under the moon
  blurb: "A city loses things in its sleep: gloves, tempers, a whole Tuesday. You take them back."
