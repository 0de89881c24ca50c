# A funnel: every player gets a page of four nobodies, and whoever lives becomes somebody.
#   publish pregens --game examples/short-straws --count 16 --up 4
format: 2
title: Short Straws
subtitle: Something has taken the mill, and the village has drawn lots
theme: pamphlet
paper: a4
levels: {lowest: 0, highest: 3}

values:
  stat_dice: 2d6+3
  health_die: d4
  pennies_die: d12

book:
  values: {level: your level}   # what the book says where a sheet has a number
