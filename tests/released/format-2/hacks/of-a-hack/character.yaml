steps:
  - {let: luck, be: mark + nerve}
