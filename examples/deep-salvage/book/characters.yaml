id: characters
sections:
  - id: welcome
    text: |
      The sea came up and stayed. Everything worth having is now ten fathoms down, and you own a share in a leaky boat.
      One person is the GM, who runs the ocean. Everyone else needs a pencil, the usual dice and a good pair of lungs.

      You start at level 1 with 0 XP. Roll your stats, choose a class, [pack a bag](#gear) and take a deep breath.
  - {id: checklist, remove: yes}
