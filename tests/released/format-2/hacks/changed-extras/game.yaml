extends: ddd
title: Rich and Indebted
