# yaml-language-server: $schema=../.schema/tables.json
# The simplest table is a plain list. The longer these are, the less alike your pregens will be.

given_names: [Ada, Bram, Chidi, Dagny, Emeka, Farah, Goro, Hester, Idris, Juno, Kasia, Lupe, Mirko, Noor, Osian, Priya]

family_names: [Applegarth, Blackthorn, Cobb, Dunnock, Farthing, Gale, Larkin, Moss, Nettle, Pike, Quill, Rook, Tallow]

quirks:
  - Has never read anyone's letters, and mentions it often.
  - Whistles when frightened, and is very good at it by now.
  - Knows every dog on the route by name.
  - Still carries one letter that could not be delivered.
  - Took the job for the hat.
  - Counts paces aloud and hates to be interrupted.
  - Was posted to the depot as a baby.
  - Is afraid of the dark and hopes that this will help.
