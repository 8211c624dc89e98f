# yaml-language-server: $schema=schemas/rules.schema.json
format: 1

vocabulary:
  # Each suit is drawn by the icon of its name, in templates/icons.
  suits:
    spades: { colour: "#1d2433", robe: "#24508f" }
    hearts: { colour: "#c2202f", robe: "#c2202f" }
    diamonds: { colour: "#c2202f", robe: "#d9622b" }
    clubs: { colour: "#1d2433", robe: "#23705a" }
  # Where the pips lie, in steps below the middle of the card. "sides" has one on the left and one on the right.
  ranks:
    A: { middle: [0] }
    2: { middle: [-6, 6] }
    3: { middle: [-6, 0, 6] }
    4: { sides: [-6, 6] }
    5: { sides: [-6, 6], middle: [0] }
    6: { sides: [-6, 0, 6] }
    7: { sides: [-6, 0, 6], middle: [-3] }
    8: { sides: [-6, 0, 6], middle: [-3, 3] }
    9: { sides: [-6, -2, 2, 6], middle: [0] }
    10: { sides: [-6, -2, 2, 6], middle: [-4, 4] }
    J: { figure: jack }
    Q: { figure: queen }
    K: { figure: king }

fields:
  suit: { refers: suits, required: true }
  rank: { refers: ranks }
  index: text

totals:
  cards: 54
