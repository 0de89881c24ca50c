extends: ../../game
title: Bad Signs
