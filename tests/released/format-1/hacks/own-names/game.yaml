format: 1
extends: ddd
title: Debts and Drawings
values: {whim: 3}
