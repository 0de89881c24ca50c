"""The small language inside the YAML: dice, formulas, and text with `{{ formulas }}` in it."""
