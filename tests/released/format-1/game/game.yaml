format: 1
id: marsh-wardens
title: Marsh Wardens
levels: {lowest: 0, highest: 4}
