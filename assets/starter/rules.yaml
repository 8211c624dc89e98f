# yaml-language-server: $schema=schemas/rules.schema.json
# The rules model. "scrollwork check" holds every card against it.
format: 1

# Sets of terms, with any values that you like. A template reads one as rules.patches.woods.colour.
vocabulary:
  patches:
    orchard: { name: Orchard, colour: "#b23a56", icon: fruit-tree }
    vegetables: { name: Vegetable bed, colour: "#3d7a3f", icon: sprout }
    woods: { name: Woods, colour: "#9a5f1e", icon: oak-leaf }

# The kinds of card, and the columns of cards.csv that each may fill.
types:
  snack:
    name: Snack
    fields:
      patch: { refers: patches, required: true }
      points: { kind: integer, required: true, min: 1, max: 9 }
      noise: { kind: integer, required: true, min: 0, max: 6 }
  mishap:
    name: Mishap
    fields:
      noise: { kind: integer, required: true, min: 1, max: 6 }
  friend:
    name: Friend
    fields:
      bonus: integer # the number in its text, which says {bonus}

# A warning if the copies stop adding up. 54 cards fill six sheets.
totals:
  cards: 54
  types: { snack: 34, mishap: 10, friend: 10 }

# Change one of these, and the chart and the rulebook follow.
values:
  dice: 2d6
  goal: 25 # points that end the game
  hush: 2 # noise taken off a trail with a snack from every patch
  friends: 2 # the most that a hand may hold

# Your own rules of design. Give the Acorn 5 points to see this one speak.
checks:
  - code: too-tasty
    each: snack
    assert: points <= noise + 2
    message: "{name} is worth {points} points for only {noise} noise"
    hint: Make it louder, or worth less
