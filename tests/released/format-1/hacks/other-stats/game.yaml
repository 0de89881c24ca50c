format: 1
extends: ddd
title: Wits
levels: {lowest: 0, highest: 3}
