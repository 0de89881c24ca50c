# Our additions, for generators.yaml. None of this is in the original game, or in the book.

hireling_trades:
  columns: {wage: number, grit: dice, armour: number, skill: text, weapon: text, damage: dice}
  rows:
    - {name: Linkbearer, wage: 2, grit: d2, skill: Alertness, weapon: Lit torch, damage: d4, text: Brings six torches and walks wherever you point.}
    - {name: Porter, wage: 2, grit: d4, skill: Athletics, weapon: Carrying pole, damage: d6, text: "Bears a load of 6, and counts it."}
    - {name: Guard, wage: 6, grit: d8, armour: 4, skill: Alertness, weapon: Spear, damage: d8, text: Stands a watch and stays awake for it.}
    - {name: Poacher, wage: 5, grit: d6, armour: 2, skill: Stealth, weapon: Short bow, damage: d8, text: Has ten arrows and a pocketful of snares.}
    - {name: Barber, wage: 5, grit: d4, skill: Medicine, weapon: Razor, damage: d6, text: "Sews a wound neatly, and charges for the thread."}
    - {name: Tinker, wage: 4, grit: d4, skill: Technology, weapon: Mallet, damage: d6, text: "Opens locks, given quiet and a light."}
    - {name: Copyist, wage: 4, grit: d2, skill: Translation, weapon: Penknife, damage: d4, text: Keeps the map and reads what is over the door.}
    - {name: Go-between, wage: 4, grit: d4, skill: Charm, weapon: Cane, damage: d4, text: Knows how to say “we give up” in nine tongues.}
    - {name: Well-digger, wage: 3, grit: d6, skill: Athletics, weapon: Pick, damage: d8, text: Has a rope and can tell when a roof will fall.}
    - {name: Rat-catcher, wage: 3, grit: d6, armour: 2, skill: Stealth, weapon: Cudgel, damage: d6, text: Comes with a small and fearless dog.}

hireling_manners:
  rows:
    - Hums when frightened, and is humming now.
    - Sends every coin home to a sister.
    - Came back alone from the last expedition, and does not discuss it.
    - Is up first, and has the fire lit.
    - Asks for every order in writing.
    - Knows the names of all the local dead.
    - Wants to be an adventurer, and is taking notes.
    - Speaks seldom, and has not yet been wrong.
    - Owes money to someone you have met.
    - Is looking for a brother who went down there in the spring.
    - Remembers each kindness, and each of the other thing.
    - Lied about their age, by a good deal.

hireling_limits:
  rows:
    - Will not go first through a door.
    - Will not touch the dead.
    - Will not cross deep water.
    - Will not be left alone in the dark.
    - Will not stay for a second spell.
    - Will not leave the wounded behind.
    - Will not stay below past nightfall.
    - Will not harm anything that begs.
    - Will not take another step once a wage is late.
    - Will not rob a shrine, whoever’s it is.

foe_threats:
  die: d6
  columns: {appearing: dice, flesh: dice, grit: dice, to_hit: number, damage: dice, save: number}
  rows:
    - {roll: 1-2, name: Nuisance, appearing: 2d4, flesh: d3, grit: d2, to_hit: 0, damage: d4, save: 17}
    - {roll: 3-4, name: Trouble, appearing: d4, flesh: d4+2, grit: d8, to_hit: 2, damage: d6, save: 15}
    - {roll: 5, name: Menace, appearing: d2, flesh: d6+5, grit: 3d8, to_hit: 4, damage: d10, save: 12}
    - {roll: 6, name: Horror, appearing: d1, flesh: 2d6+8, grit: 6d8, to_hit: 7, damage: 2d8, save: 9}

foe_bodies:
  columns: {threats: tables.foe_threats, armour: number, attack: text}
  rows:
    - {name: Rat, threats: [nuisance], armour: 1, attack: Bite, text: Fits through any gap that your hand would.}
    - {name: Moth, threats: [nuisance, trouble], armour: 2, attack: Choking dust, text: Goes for the lamp first.}
    - {name: Puppet, threats: [nuisance, trouble], armour: 2, attack: Little knives, text: Its strings go up into the dark.}
    - {name: Leech, threats: [nuisance, menace], attack: Rasping mouth, text: Holds on after a hit until it is wrestled off.}
    - {name: Grave robber, threats: [nuisance, trouble], armour: 2, attack: Spade, text: Got here first and knows one trap.}
    - {name: Hound, threats: [trouble, menace], armour: 2, attack: Jaws, text: Never loses a trail.}
    - {name: Crab, threats: [nuisance, trouble, menace], armour: 6, attack: Pincer, text: Is easily taken for a rock.}
    - {name: Spider, threats: [trouble, menace, horror], armour: 3, attack: Fangs, text: Is on the ceiling.}
    - {name: Knight, threats: [menace, horror], armour: 6, attack: Notched sword, text: Gives one warning.}
    - {name: Heron, threats: [trouble, menace], armour: 1, attack: Beak, text: Strikes from twice as far as you thought.}
    - {name: Worm, threats: [menace, horror], armour: 3, attack: Crushing coil, text: Hears footsteps through stone.}
    - {name: Idol, threats: [menace, horror], armour: 7, attack: Stone fist, text: Moves only at a walk and does not stop.}
    - {name: Giant, threats: [horror], armour: 2, attack: Door on a chain, text: Has grown too big to leave this room.}

foe_twists:
  rows:
    - {name: Drowned, text: Flames gutter and die within its reach.}
    - {name: Gilded, text: Its remains fetch 10 coins for each point of flesh.}
    - {name: Eyeless, text: "It hunts by ear, and darkness is nothing to it."}
    - {name: Smouldering, text: Whoever wrestles it takes d4 damage a round.}
    - {name: Whispering, text: It speaks in the voice of whoever it last killed.}
    - {name: Mouldy, text: "If it wounds your flesh, save or catch a disease."}
    - {name: Glass, text: "When it dies, all beside it save or take d4 damage."}
    - {name: Starving, text: It stops for a round to eat anything that you drop.}
    - {name: Stitched, text: "A turn after it dies it gets up, once, with 1 flesh."}
    - {name: Rusting, text: Metal that strikes it must roll for breakage.}
    - {name: Crowned, text: Everything else down here does as it says.}
    - {name: Shadowless, text: "Until it has been seen, its attacks skip grit."}

foe_wants:
  rows:
    - To be left alone with its young.
    - Something warm to eat.
    - The return of what the last party took.
    - A way out.
    - To keep one door shut.
    - Anything that shines.
    - To drive off a worse neighbour.
    - Company, for good.
    - To finish a task that was set a century ago.
    - To be told that it may rest.

foe_weaknesses:
  rows:
    - It will not cross salt.
    - A bell stuns it for a round, once.
    - It attacks its own reflection first.
    - Fire goes straight to its flesh.
    - It cannot see what keeps still.
    - It has a bad leg, and loses any chase up stairs.
    - It sleeps for an hour after a meal.
    - It stops to listen to singing.
    - It obeys anyone in its old master’s colours.
    - It will not go out of sight of its lair.
