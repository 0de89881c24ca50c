id: dangers
sections:
  - {id: poison, title: Venoms, text: Save or sleep for a day.}
  - {id: corridor, title: Corridors, text: Each is ten feet wide.}
