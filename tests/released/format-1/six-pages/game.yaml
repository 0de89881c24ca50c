format: 1
extends: ddd
title: Marsh
book: {pages: 6}
