extends: delve
# Nearly every page opens with a chapter, which would leave no room for a running head.
running_titles: foot
