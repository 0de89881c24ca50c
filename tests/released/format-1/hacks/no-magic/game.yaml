format: 1
extends: ddd
title: Mud and Iron
