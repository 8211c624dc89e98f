# yaml-language-server: $schema=schemas/rules.schema.json
# The rules model of Mercenaries & Privateers. Cards are checked against it, and
# card text, charts and the rulebook take their numbers from it. See docs/rules.md.
format: 1
game: swords-and-sails

vocabulary:
  categories:
    development: { name: Development, short: Green, colour: "#3f7a3a", icon: windmill }
    political: { name: Political, short: Blue, colour: "#27508f", icon: crown }
    espionage: { name: Espionage, short: Yellow, colour: "#d9a521", icon: cloak-dagger }
    war: { name: War, short: Red, colour: "#9e2a25", icon: crossed-swords }
    mercenary: { name: Mercenary / Privateer, short: Cyan, colour: "#1b98a8", icon: two-coins }
    calamity: { name: Calamity, short: Grey, colour: "#63666b", icon: death-skull }
    prosperity: { name: Prosperity, short: White, colour: "#f6f3ea", icon: cornucopia }
  factions:
    byzantine: { name: Byzantine Empire, short: Byzantium, colour: "#5f2a7e" }
    fatimid: { name: Fatimid Caliphate, short: Fatimids, colour: "#23753b" }
    holy-roman: { name: Holy Roman Empire, short: Holy Roman, colour: "#e8bd2a" }
    england: { name: Kingdom of England, short: England, colour: "#b3261e" }
    france: { name: Kingdom of France, short: France, colour: "#214b9e" }
    kievan-rus: { name: Kievan Rus, short: Rus, colour: "#7a4a22" }
    north-sea: { name: North Sea Empire, short: North Sea, colour: "#1c1c1e" }
  groups:
    cavalry: { name: Cavalry }
    infantry: { name: Infantry }
    heavy: { name: Heavy units }
    fleet: { name: Fleet units }
  units:
    KN: { name: Knight, groups: [cavalry, heavy] }
    HC: { name: Heavy Cavalry, groups: [cavalry, heavy] }
    LC: { name: Light Cavalry, groups: [cavalry] }
    HI: { name: Heavy Infantry, groups: [infantry, heavy] }
    LI: { name: Light Infantry, groups: [infantry] }
    PS: { name: Peasant, groups: [infantry] }
    warship: { name: Warship, groups: [fleet] }
    raider: { name: Raider, groups: [fleet] }
    transport: { name: Transport, groups: [fleet] }
  symbols:
    attack: { name: Attack, short: Red circle }
    defence: { name: Defence, short: Blue square, assumed: [name] }
    armour: { name: Armour, short: Shield, assumed: [name] }
    volley: { name: Volley, short: Arrows, assumed: [name] }
  phases:
    income: { name: Collect income phase }
    diplomacy: { name: Diplomacy phase }
    intrigue: { name: Intrigue phase }
    combat: { name: Combat phase }
  # What an event changes.
  targets:
    city-income: { name: City income, changes: income }
    agriculture-income: { name: Agriculture income, changes: income }
    trade-income: { name: Coins on active trade cards, changes: income }
    cavalry-cost: { name: Cost of cavalry, changes: cost, group: cavalry }
    infantry-cost: { name: Cost of infantry, changes: cost, group: infantry }
    heavy-cost: { name: Cost of heavy units, changes: cost, group: heavy }
    fleet-cost: { name: Cost of fleet units, changes: cost, group: fleet }
  # What a revolt is paid with; `price` names the formula under values.
  payments:
    peasants: { name: Peasants, price: revolt }
    cards: { name: Yellow cards, price: revolt }
    morale: { name: Morale points, price: revolt }
    support: { name: Supporters, price: unrest }

# Fields that every card may have.
fields:
  art: { kind: art, required: true }
  phase: { refers: phases }

types:
  mercenary:
    name: Mercenary
    category: mercenary
    fields:
      cost: { kind: integer, required: true, min: 5, step: 5 }
      shields: { kind: list, required: true, min: 1, max: 2, unique: true, of: { refers: factions } }
      units:
        kind: list
        required: true
        min: 1
        of:
          kind: group
          fields:
            unit: { refers: units, required: true }
            count: { kind: integer, required: true, min: 1, code: unit-count }
            attack: { kind: integer, min: 1, max: 6, code: symbol-range }
            defence: { kind: integer, min: 1, max: 6, code: symbol-range }
            armour: { kind: integer, min: 1, max: 6, code: symbol-range }
            volley: { kind: integer, min: 1, max: 2, code: symbol-range }
            table: { kind: list, min: 6, max: 6, code: attack-table, of: { kind: integer, min: 0, max: 9 } }
      loot: { kind: list, required: true, min: 2, max: 2, of: integer }
      grants: { refers: cards }
  privateer:
    name: Privateer
    extends: mercenary
  revolt:
    name: Revolt
    category: [development, political, espionage, war]
    fields:
      payment: { refers: payments, required: true }
  intrigue:
    name: Intrigue
    category: [development, political, espionage, war]
    fields:
      counters: { kind: list, unique: true, of: { refers: cards } }
      militia:
        kind: group
        fields:
          unit: { refers: units, required: true }
          count: { kind: integer, required: true, min: 1, code: unit-count }
  calamity:
    name: Calamity
    category: calamity
    fields:
      effect:
        kind: group
        required: true
        fields:
          on: { refers: targets, required: true }
          percent: { kind: integer, required: true, min: -100, max: 100 }
  prosperity:
    name: Prosperity
    extends: calamity
    category: prosperity

totals:
  cards: 120

setup:
  # How many copies of each of the cards below leave the game.
  brackets:
    - { from: 2, to: 4, remove: 3 }
    - { from: 5, to: 7, remove: 2 }
    - { from: 8, to: 11, remove: 1 }
    - { from: 12, remove: 0 }
  cards:
    - instigate-sedition
    - bribed-passage
    - city-fire
    - royal-marriage
    - inherit-title
    - political-minor-ally
    - political-unrest
    - minor-insurrection
    - call-up-militia
    - siege-engine
    - strategic-reposition
    - peasant-revolt
    - fire-brigade
    - trade-agreement
  base:
    cards: 60
    replaced:
      - { card: royal-marriage, count: 2 }
      - { card: inherit-title, count: 2 }
      - { card: political-minor-ally, count: 2 }

values:
  coin: 5
  revolt: { base: 1, minor: 1, major: 3 }
  unrest: { base: 1, major: 1, minors-per-supporter: 3, cards-per-supporter: 2 }
  loot: { dice: 3, units: 3, morale: { min: 0, max: 15 } }
  volley: { hits: 2 }
  siege: { major: 3, minor: 1, reduced: 1 }
  fire: { minors: 2 }
  events:
    dice: 3
    calamity: 13
    prosperity: 7
    variant: { dice: 2, seasons: 10 }

# Values that the published rules don't give.
assumed: [loot.morale, siege.minor]
