extends: ../../game
title: More Signs
