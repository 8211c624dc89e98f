# yaml-language-server: $schema=schemas/rules.schema.json
# One rules model covers every component. "scrollwork check" holds each piece against it.
format: 1

vocabulary:
  goods:
    spice: { name: Spice, colour: "#c8452d", icon: chili-pepper }
    pearls: { name: Pearls, colour: "#7b56a6", icon: oyster-pearl }
    timber: { name: Timber, colour: "#3f7a3a", icon: wood-pile }
  crews:
    gull: { name: The Gull, colour: "#2f66b3", icon: seagull }
    crab: { name: The Crab, colour: "#cf5a1b", icon: crab }
    turtle: { name: The Turtle, colour: "#17796b", icon: sea-turtle }
    squid: { name: The Squid, colour: "#a8326e", icon: giant-squid }

types:
  order:
    name: Order
    fields:
      needs: { kind: list, required: true, min: 1, max: 3, of: { refers: goods } }
      points: { kind: integer, required: true, min: 1 }
  wind:
    name: Wind
    fields:
      sail: { kind: integer, required: true, min: 1, max: 4 }
  tile:
    name: Tile
    fields:
      good: { refers: goods }
  good:
    name: Good
    fields:
      good: { refers: goods, required: true }
  crew:
    name: Crew
    fields:
      crew: { refers: crews, required: true }
  board:
    name: Board

# The board has 18 spaces for tiles.
totals:
  types: { tile: 18 }

# Change one of these, and the mats, the board and the rulebook follow.
values:
  hand: 2
  orders: 3 # face up at a time
  hold: 4 # the goods that a ship carries
  goal: 18

checks:
  - code: too-heavy
    each: order
    assert: size(needs) <= rules.hold
    message: "no ship can carry all that {name} needs"
    hint: Ask for fewer goods
