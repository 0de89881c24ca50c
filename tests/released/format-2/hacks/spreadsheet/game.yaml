extends: ddd
title: Old Debts
