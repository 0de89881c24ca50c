extends: ../more-omens
title: Unmarked
values: {mark: 7}
