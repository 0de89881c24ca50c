id: playing
sections:
  - id: breath
    after: saves
    title: Holding your breath
    text: |
      Your **breath** is {{ base_breath }} plus Con, doubled for a diver. Underwater, mark off one each round. When
      none is left, save every round or lose d6 flesh. One round in the air brings it all back.

      Water slows a blow: attacks made under it take -2 to hit, unless you are a diver or use a harpoon.
