id: magic
title: Magic
start: top
sections:
  - id: learning
    text: |
      ![](art/grimoire.svg "A clasped black book with an eye on its cover"){.left width=23mm}

      Magic should feel strange and a little frightening. It is mostly safe, until you push it.

      A spellcaster chooses one **source** of power and rolls on the spell table, re&shy;rolling repeats:
      {{ join([plural(one.spells, 'spell') ~ ' for ' ~ lower(one) for one in tables.sources], ', ', ' and ') }}.
      Each later level brings one more, rolled at random or chosen by the GM, who need not stick to this list. There
      are other spells out there, usually in the hands of somebody awful.

      Spells have no levels; in the table, **{{ level }}** is the caster’s. Dress yours up to suit you: one person’s
      unseen servant is another’s dead butler.

  - id: spells
    table:
      for_each: spell in tables.spells
      title: Spells
      die: tables.spells
      wide: yes
      columns:
        - roll
        - name
        - {id: rule, text: "{{ spell.rule or spell.text }}"}

  - id: sources
    title: Sources of power
    text: |
      {% for source in tables.sources %}
      **{{ source }}**{% if source.who %} *({{ source.who }})*{% endif %}. {{ source.rule or source.text }}
      {% endfor %}

  - id: displeasure
    table:
      of: tables.displeasure
      title: When a prayer fails
      columns: [roll, text]

  - id: experiments
    title: Experimental magic
    text: |
      Any caster can bend a spell out of shape: invert it, re&shy;target it, condense it, stretch it or put it to a use that
      nobody intended. You can never simply make it stronger. Say what you are trying, then save. Fail, and all you get for the spell is a mishap.

  - id: mishaps
    title: Mishaps
    text: |
      When magic goes wrong, roll here, or on any other table that the GM likes better.
    table:
      of: tables.mishaps
      title: What went wrong
      columns: [roll, text]

  - id: circle_drawing
    text: '![](art/circle.svg "Tentacles rise through a chalk circle ringed with candles"){.fill .wide width=150mm}'
