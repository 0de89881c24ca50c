id: couriers
title: Joining the Service
sections:
  - id: backgrounds
    title: What you were
    text: |
      Nobody grows up wanting to carry the night mail. Roll for what you did before, and take its gear. Then roll for
      how many years you stuck it, and toss a coin between its two secrets.
    table:
      for_each: row in tables.backgrounds
      title: Backgrounds
      die: tables.backgrounds
      wide: yes
      columns:
        - {id: roll, text: "{{ row.roll }}", style: strong, align: centre}
        - {id: name, head: Background, text: "{{ row }}", style: strong}
        - {id: years, head: Years, text: "{{ row.years }}"}
        - {id: gear, head: Gear, text: "{{ row.gear }}"}
        - {id: secrets, head: Secrets, text: "{{ join(row.secrets, '; ') }}"}

  - id: stats
    title: What you are
    text: |
      Share {{ join(array, ', ', ' and ') }} among your stats:

      {% for stat in tables.stats %}- **{{ stat }}.** {{ stat.text }}.
      {% endfor %}

      For **stamina**, roll three d6, keep the best two and add Legs. The dice average
      {{ round(average(stamina_dice), 1) }}. Each later rank adds {{ stamina_a_rank }}.

  - id: posts
    title: Your post
    text: Take any post that will have you.
    table:
      for_each: row in tables.posts
      columns:
        - {id: name, head: Post, text: "{{ row }}", style: strong}
        - {id: needs, head: Needs, text: "{{ join([row.stat, row.minimum], ' ') if row.stat else 'Boots' }}"}

  - id: shop
    title: The stores
    text: Your first wage is {{ wage_dice }} × {{ pennies_a_pip }} pennies. Spend all that you can, on one of a kind.
    table:
      for_each: item in [one for one in tables.gear if one.price]
      columns:
        - {id: name, head: Item, text: "{{ item }}", style: strong}
        - {id: text, head: Use, text: "{{ item.text }}"}
        - {id: price, head: Price, text: "{{ item.price }}", align: right}

  - id: example
    title: "For example: {{ example.name }}"
    style: aside
    text: |
      A {{ lower(example.background) }} turned {{ lower(example.post) }}, with {{ example.stamina }} stamina. A wage of
      {{ example.wage }} buys {{ lower(join(example.bought, ', ', ' and ')) }}, leaving {{ example.pennies }}.
