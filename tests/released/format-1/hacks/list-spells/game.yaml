format: 1
extends: ddd
title: Words
