format: 1
extends: ddd
title: Cold Orbit
