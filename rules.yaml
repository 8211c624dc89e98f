# yaml-language-server: $schema=schemas/rules.schema.json
# The rules model of Mercenaries & Privateers. Cards are checked against it, and
# card text, charts and the rulebook take their numbers from it. See docs/rules.md.
format: 1
game: swords-and-sails

vocabulary:
  categories:
    development: { name: Development, short: Green, colour: "#3f7a3a", accent: "#f3dc94", icon: anvil }
    political: { name: Political, short: Blue, colour: "#27508f", accent: "#f3dc94", icon: queen-crown }
    espionage: { name: Espionage, short: Yellow, colour: "#d9a521", accent: "#3a2410", icon: cowled }
    war: { name: War, short: Red, colour: "#9e2a25", accent: "#f3dc94", icon: crossed-swords }
    mercenary: { name: Mercenary / Privateer, short: Cyan, colour: "#1596ab", accent: "#fff3cf", icon: swap-bag }
    calamity: { name: Calamity, short: Grey, colour: "#63666b", accent: "#e9e9e4", icon: death-skull }
    prosperity: { name: Prosperity, short: White, colour: "#f6f3ea", accent: "#8a6212", icon: cornucopia }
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
    city-income: { name: City income, changes: income, icon: medieval-gate }
    agriculture-income: { name: Agriculture income, changes: income, icon: wheat }
    trade-income: { name: Coins on active trade cards, changes: income, icon: scales }
    cavalry-cost: { name: Cost of cavalry, changes: cost, group: cavalry, icon: horse-head }
    infantry-cost: { name: Cost of infantry, changes: cost, group: infantry, icon: spears }
    heavy-cost: { name: Cost of heavy units, changes: cost, group: heavy, icon: light-helm }
    fleet-cost: { name: Cost of fleet units, changes: cost, group: fleet, icon: drakkar }
  # What a revolt is paid with; `price` names the formula under values.
  payments:
    peasants: { name: Peasants, price: revolt }
    cards: { name: Yellow cards, price: revolt }
    morale: { name: Morale points, price: revolt }
    support: { name: Supporters, price: unrest }
  # The rest is the palette of the illustrations: see templates/partials/scene.svg.hbs.
  skies:
    dawn: { high: "#6f8fc0", low: "#fbd3a0", sun: "#fff4d2", shade: "#4a4468" }
    day: { high: "#4f9bd0", low: "#dff0ee", sun: "#fffbe2", shade: "#27506a" }
    noon: { high: "#e9a23b", low: "#fdeeb4", sun: "#fffdf0", shade: "#7a4420" }
    dusk: { high: "#5a3470", low: "#f7a24e", sun: "#ffe3a0", shade: "#40203f" }
    night: { high: "#141c42", low: "#5a7bb0", sun: "#dfe7ee", shade: "#10152e", stars: true }
    storm: { high: "#34424f", low: "#b4c2bf", sun: "#e6ebdf", shade: "#1d2a33" }
    frost: { high: "#5d8fae", low: "#eef5f7", sun: "#ffffff", shade: "#33516b", stars: true }
    blaze: { high: "#4a1214", low: "#f58226", sun: "#ffd465", shade: "#2c0d0c" }
    blight: { high: "#4b4a3f", low: "#cfc78c", sun: "#efe9bd", shade: "#2c2a20" }
  lands:
    hills: { colour: "#6f9a45" }
    fields: { colour: "#c9ac48" }
    forest: { colour: "#4c7c48" }
    mountains: { colour: "#7f9468" }
    town: { colour: "#a08c68" }
    dunes: { colour: "#e0b264" }
    waste: { colour: "#97835c" }
    coast: { colour: "#d8c088" }
    sea: { colour: "#2a86a3" }
  paints:
    gold: { light: "#fff0b0", dark: "#d9982a" }
    steel: { light: "#ffffff", dark: "#93a5b5" }
    ivory: { light: "#fffdf2", dark: "#dcc594" }
    wood: { light: "#e8b878", dark: "#a2622e" }
    leaf: { light: "#cfe387", dark: "#5c9440" }
    crimson: { light: "#e8654a", dark: "#a5221f" }
    fire: { light: "#fff3a6", dark: "#e8601c" }
    shadow: { light: "#453a34", dark: "#1f1713" }
  # Drawings in templates/icons that bear a card's art on their shield, coat or sail.
  # The centre and size of that device are in hundredths of the drawing.
  figures:
    axeman: { x: 69, y: 72, size: 31 }
    spearman: { x: 69, y: 68, size: 29 }
    swordsman: { x: 69, y: 68, size: 30 }
    shieldmaiden: { x: 69, y: 72, size: 31 }
    berserker: { x: 69, y: 72, size: 31 }
    ploughman: { x: 69, y: 72, size: 31 }
    crossbowman: { x: 69, y: 70, size: 29 }
    longbowman: { x: 40, y: 69, size: 21 }
    nubian-archer: { x: 40, y: 69, size: 21 }
    knight: { x: 39, y: 48, size: 19 }
    horseman: { x: 38, y: 50, size: 20 }
    desert-rider: { x: 38, y: 50, size: 20 }
    longship: { x: 52, y: 34, size: 31 }
    knarr: { x: 52, y: 34, size: 33 }
    galley: { x: 67, y: 41, size: 26 }
    dhow: { x: 38, y: 41, size: 26 }
    housecarl: { x: 66, y: 72, size: 31 }
    druzhinnik: { x: 69, y: 70, size: 28 }
    fian: { x: 69, y: 74, size: 26 }
    skoutatos: { x: 70, y: 70, size: 29 }
    fyrdman: { x: 67, y: 73, size: 28 }
    cataphract: { x: 37, y: 50, size: 19 }
    lancer: { x: 38, y: 51, size: 19 }
    camel-rider: { x: 36, y: 54, size: 18 }
    horse-archer: { x: 38, y: 62, size: 17 }
    javelin-rider: { x: 37, y: 59, size: 18 }
    steppe-rider: { x: 62, y: 51, size: 19 }
    dromon: { x: 64, y: 38, size: 23 }
    merchantman: { x: 56, y: 38, size: 23 }
    corsair: { x: 65, y: 39, size: 24 }
    castle-ship: { x: 52, y: 35, size: 29 }
    birlinn: { x: 58, y: 35, size: 29 }
    whaleboat: { x: 38, y: 35, size: 29 }
    river-raider: { x: 48.5, y: 34, size: 25 }
    lodya: { x: 52, y: 32, size: 27 }
    ice-ship: { x: 51, y: 32, size: 29 }
    serpent-ship: { x: 48, y: 34, size: 29 }

# The rulebook's glossary and index are made of these.
keywords:
  attack-table:
    name: Attack table
    text: A unit’s damage for each face of a die, in normal combat. Its form is our assumption.
  calamity:
    name: Calamity
    text: A grey card, which lowers an income or raises a cost for every player for a season.
  command-roll:
    name: Command roll
    text: The roll after a victory that decides whether a company loots.
  company:
    name: Company
    text: "A cyan card: mercenaries or privateers who fight for whoever pays them."
  loot-number:
    name: Loot numbers
    text: A company’s pair of numbers. A command roll that reaches the first brings one turn of looting, and the second two.
  mercenary:
    name: Mercenary
    text: A company that joins an army.
  morale:
    name: Morale
    text: A value of the base game’s units. It holds a company back from looting, and pays for a revolt.
  privateer:
    name: Privateer
    text: A company that joins a fleet.
  prosperity:
    name: Prosperity
    text: A white card, which raises an income or lowers a cost for every player for a season.
  revolt:
    name: Revolt
    text: A card that takes a territory from its owner without a battle, unless an army or the militia comes in time.
  shield:
    name: Shield
    text: The arms at the top of a company’s card. They show which faction is paid.
  supporter:
    name: Supporter
    text: A player who openly backs your revolt in the diplomacy phase.
  volley:
    name: Volley
    text: A long-range attack in quick combat. A low roll hits, and adds itself to the damage.

# Fields that every card may have.
fields:
  art: { kind: art, required: true }
  # The picture around the art. `far` and `near` each name an icon for the left and one for the right.
  scene:
    kind: group
    fields:
      sky: { refers: skies }
      land: { refers: lands }
      paint: { refers: paints }
      figure: { refers: figures }
      far: { kind: list, max: 2, of: icon }
      near: { kind: list, max: 2, of: icon }
      air: { kind: icon }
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
  marker:
    name: Marker
    fields:
      faction: { refers: factions, required: true }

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
  # What the rulebook's worked examples start from. Their results are computed.
  examples:
    volley: { melee: 4, hit: 2, miss: 3 }
    command: { survivors: [3, 2, 1, 1], roll: 11, morale: 9 }
    territories: [{ minor: 2, major: 1 }, { minor: 4, major: 2 }]
    siege: { major: 2 }
    fire: { minor: 1 }
    price: 10
    income: { small: 100, large: 150 }
  # The weights of the formula that prices every company, which cards.yaml states.
  pricing:
    units: { KN: 14, HC: 11, LC: 7, HI: 7, LI: 4, PS: 2, warship: 18, raider: 11, transport: 6 }
    symbol: 1
    loot: 0.5
    grant: 15

# Values that the published rules don't give.
assumed: [loot.morale, siege.minor, pricing]
