format: 1
vocabulary:
  categories:
    sea: { name: Sea, colour: "#24527a" }
    land: { name: Land, colour: "#8c2f39" }
  goods: [salt, wool]
fields:
  motto: text
types:
  ship:
    name: Ship
    category: sea
    fields:
      cost: { kind: integer, required: true, min: 0, max: 9 }
      cargo: { kind: list, of: { refers: goods }, unique: true }
  quay: { name: Quay, category: land, extends: ship }
  event: { name: Event, category: sea }
totals: { cards: 8 }
setup:
  brackets:
    - { from: 2, to: 3, remove: 1 }
    - { from: 4, remove: 0 }
  cards: [cog]
values: { hand: 5, storm: 2, dice: 2d6 }
assumed: [storm]
checks:
  - { code: too-cheap, each: ship, assert: cost >= size(cargo), message: "{name} is too cheap", hint: Raise the cost }
