format: 2
title: Tallow Keep
subtitle: Three classes, five levels and never enough candles
theme: delve
levels: {lowest: 1, highest: 5}
values: {stat_dice: 3d6, base_slots: 7, rooms_a_floor: 12}
