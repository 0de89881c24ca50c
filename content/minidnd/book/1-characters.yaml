id: characters
title: Who you are
sections:
  - id: stats
    text: |
      There are no classes and no levels. You are a person, which is a precarious thing to be.

      Roll {{ stat_dice }} three times. That gives scores from 5 to 15, and {{ average(stat_dice) }} on average. Share
      them among your stats as you please, or let them fall at random. A stat’s **modifier** is its score minus
      {{ average_score }}.

      {% for stat in tables.stats %}- **{{ stat }}** ({{ stat.short }}) is {{ stat.about }}.
      {% endfor %}

      You have one **hit die** (HD): roll a {{ hit_die }}, add nothing, and those are your hit points (HP). Your
      **armour class** (AC) is {{ base_ac }} plus your Dex modifier. There is no armour list: if you wear some, or are
      odd in some useful way, the GM adjusts the number. Other abilities are settled as they come up.

  - id: belongings
    title: What you own
    text: |
      ![](art/purse.svg "A patched purse, three coppers and a departing moth"){.right width=21mm}

      One weapon, which deals a {{ weapon_die }}; {{ lower(join(tables.kit, '; ', '; and ')) }}. Also a {{ purse_die }} of
      copper pieces.

      Ten copper (cp) make a silver (sp), and a hundred silver make a gold (gp). If your table runs on some other
      standard, read cp as its everyday coin.

  - {id: bedroll, text: '![](art/bedroll.svg "A patched bedroll, a coil of rope and a knife"){.fill width=30mm}'}
