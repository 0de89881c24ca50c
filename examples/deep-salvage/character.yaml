steps:
  - let: breath
    be: (base_breath + mods.constitution) * (2 if 'diver' in classes else 1)

export:
  breath: breath
