extends: ../../game
title: In the Dark
