extends: ddd
title: Plain Folk
