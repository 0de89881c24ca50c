extends: minidnd
title: Quick Knives
