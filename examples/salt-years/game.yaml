format: 2
title: Salt Years
subtitle: Old sailors, one last ship
theme: pamphlet
levels: {lowest: 1, highest: 4, called: season}
values: {first_age: 15, nest_egg: 30}
