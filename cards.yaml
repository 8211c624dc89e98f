# yaml-language-server: $schema=schemas/cards.schema.json
# Mercenaries & Privateers, an expansion for Swords & Sails. This deck is unofficial.
# A card's `assumed` lists the values that the published rules don't give: type in
# the real value and take its name off the list. Card text and flavour are our own.
format: 1
title: Mercenaries & Privateers
language: en
size: poker
rules: rules.yaml
charts: [setup, revolts, loot, payment, events, prices, seasons, symbols, tracker]
rulebook:
  heading-font: Grenze Gotisch
  font-size: 10.5pt
  colour: "#8f231c"
  tint: "#f9f1dc"
style:
  off: true # so that only "check --editorial" takes the time
  words: [Alegreya, Delapouite, Fyrd, Gascon, Gotisch, Grenze, Hirer, Lorc, Shipmen, skalds, warbands]

cards:
  # Development (green)

  - id: peasant-revolt
    name: Peasant Revolt
    type: revolt
    category: development
    count: 4
    payment: peasants
    art: uprising
    scene: { sky: dusk, land: fields, paint: ivory, far: [hut, stone-tower], near: [farmer, farmer] }
    text: >-
      **Pay** {rules.revolt.base, plural, one {# Peasant} other {# Peasants}} from your armies, plus
      {rules.revolt.minor} per minor city and {rules.revolt.major} per major city.
    assumed: [count]

  - id: fire-brigade
    name: Fire Brigade
    type: intrigue
    category: development
    count: 4
    counters: [city-fire]
    art: full-wood-bucket-handle
    scene:
      sky: night
      land: town
      paint: wood
      far: [viking-church, medieval-village-01]
      near: [well, small-fire]
      air: droplets
    text: >-
      Play at once when {cards.city-fire.name} is played on one of your cities. It is wholly cancelled.
    flavor: Hand to hand, from the well to the thatch.
    assumed: [count]

  - id: trade-agreement
    name: Trade Agreement
    type: intrigue
    category: development
    count: 3
    art: shaking-hands
    scene: { sky: day, land: coast, paint: gold, far: [drakkar, qaitbay-citadel], near: [amphora, barrel], air: birds }
    text: >-
      Play as the base rulebook describes.

      Add it to the base game’s own copies.
    flavor: Furs go south, and silver comes north.
    assumed: [text]

  # Political (blue)

  - id: political-unrest
    name: Political Unrest
    type: revolt
    category: political
    count: 4
    payment: support
    art: fist
    scene: { sky: storm, land: town, paint: ivory, far: [tower-fall, medieval-gate], near: [uprising, uprising] }
    text: >-
      **Win** public support in the diplomacy phase: {rules.unrest.base, plural, one {# player} other {# players}},
      plus {rules.unrest.major} per major city and another per {rules.unrest.minors-per-supporter} minor, rounded up.
      You may discard {rules.unrest.cards-per-supporter, plural, one {# blue card} other {# blue cards}} for a player.
    assumed: [count]

  - id: royal-marriage
    name: Royal Marriage
    type: intrigue
    category: political
    count: 4
    art: linked-rings
    scene:
      sky: dawn
      land: hills
      paint: gold
      far: [byzantin-temple, medieval-gate]
      near: [knight-banner, knight-banner]
      air: dove
    text: >-
      Play as the base rulebook describes.

      This reprint replaces the base game’s copies: never play old and new together.
    flavor: Two hands joined, and two borders.
    assumed: [count, text]

  - id: inherit-title
    name: Inherit Title
    type: intrigue
    category: political
    count: 4
    art: throne-king
    scene:
      sky: dusk
      land: town
      paint: gold
      far: [white-tower, white-tower]
      near: [knight-banner, knight-banner]
      air: crown
    text: >-
      Play as the base rulebook describes.

      This reprint replaces the base game’s copies: never play old and new together.
    flavor: A distant cousin, suddenly dear.
    assumed: [count, text]

  - id: political-minor-ally
    name: Political Minor Ally
    type: intrigue
    category: political
    count: 4
    art: scroll-quill
    scene:
      sky: day
      land: mountains
      paint: ivory
      far: [hill-fort, medieval-pavilion]
      near: [warband, warband]
      air: birds
    text: >-
      Play as the base rulebook describes.

      This reprint replaces the base game’s copies: never play old and new together.
    flavor: A small realm makes a useful friend.
    assumed: [count, text]

  # Espionage (yellow)

  - id: instigate-sedition
    name: Instigate Sedition
    type: revolt
    category: espionage
    count: 4
    payment: cards
    art: cowled
    scene:
      sky: night
      land: town
      paint: crimson
      far: [medieval-gate, stone-tower]
      near: [hooded-assassin, hooded-figure]
    text: >-
      **Discard** {rules.revolt.base, plural, one {# yellow card} other {# yellow cards}}, plus
      {rules.revolt.minor} per minor city and {rules.revolt.major} per major city.
    assumed: [count]

  - id: bribed-passage
    name: Bribed Passage
    type: intrigue
    category: espionage
    count: 4
    art: receive-money
    scene:
      sky: night
      land: mountains
      paint: gold
      far: [medieval-gate, watchtower]
      near: [hooded-figure, pikeman]
    text: >-
      One army or fleet retreats to a friendly territory or sea zone. If several attack the same place, each needs
      its own card.

      Discard after use.
    flavor: The gatekeeper saw nothing all night.
    assumed: [count]

  - id: city-fire
    name: City Fire
    type: intrigue
    category: espionage
    count: 4
    phase: intrigue
    art: torch
    scene:
      sky: blaze
      land: town
      paint: fire
      far: [medieval-village-01, viking-church]
      near: [wildfires, wildfires]
      air: small-fire
    text: >-
      In the intrigue phase, remove a player-built minor city, or turn a player-built major city into
      {rules.fire.minors, plural, one {# minor city} other {# minor cities}}. Cities printed on the map are safe.

      {cards.fire-brigade.name} cancels this card.
    flavor: One spark, and a dry wind.
    assumed: [count]

  # War (red)

  - id: minor-insurrection
    name: Minor Insurrection
    type: revolt
    category: war
    count: 4
    payment: morale
    art: crossed-axes
    scene: { sky: blaze, land: hills, paint: steel, far: [tower-fall, palisade], near: [warband, warband] }
    text: >-
      **Pay** with non-peasant army units worth {rules.revolt.base, plural, one {# morale point} other {# morale
      points}}, plus {rules.revolt.minor} per minor city and {rules.revolt.major} per major city.
    assumed: [count]

  - id: call-up-militia
    name: Call Up Militia
    type: intrigue
    category: war
    count: 4
    counters: [peasant-revolt, political-unrest, instigate-sedition, minor-insurrection]
    militia: { unit: PS, count: 3 }
    art: ringing-bell
    scene:
      sky: dawn
      land: fields
      paint: gold
      far: [viking-longhouse, watchtower]
      near: [farmer, pikeman]
      air: birds
    text: >-
      Counter a revolt, **or** add {militia.count} × {militia.unit.name} to a battle in your
      own territory. They join your army there; with no army they fight alone, and leave when the battle ends.

      Discard after use.
    flavor: Leave the plough. Bring the fork.
    assumed: [count, militia]

  - id: siege-engine
    name: Siege Engine
    type: intrigue
    category: war
    count: 4
    phase: combat
    art: catapult
    scene: { sky: dusk, land: hills, paint: wood, far: [siege-tower, tower-fall], near: [warband, siege-ram] }
    text: >-
      In a siege, cut one major city from {rules.siege.major, plural, one {# die} other {# dice}} to
      {rules.siege.reduced}, **or** cancel one minor city. Several may be played in the same siege.

      Discard after use.
    flavor: Every wall is a matter of time.
    assumed: [count]

  - id: strategic-reposition
    name: Strategic Reposition
    type: intrigue
    category: war
    count: 4
    art: hunting-horn
    scene:
      sky: dawn
      land: mountains
      paint: ivory
      far: [medieval-pavilion, hill-fort]
      near: [cavalry, rally-the-troops]
      air: birds
    text: >-
      One army retreats to a friendly territory, or one fleet to an adjacent sea. If several attack the same
      territory or sea zone, each needs its own card.

      Discard after use.
    flavor: By dawn, only the campfires were left.
    assumed: [count]

  # Mercenaries and privateers (cyan)
  #
  # The published rules give no costs, so one formula prices every company. Its
  # weights are under values.pricing in rules.yaml:
  #
  #   for each unit line, count × (units.UNIT + symbol × the sum of its symbols)
  #   + loot × the sum of the two loot numbers
  #   + grant, if the company grants a card
  #
  # rounded to the nearest 5, or 10 with two shields; a tie goes up. An attack
  # table costs nothing more, since its total follows from the attack value.
  #
  # The four companies that the published rules name

  - id: varangian-guard
    name: Varangian Guard
    type: mercenary
    category: mercenary
    count: 1
    cost: 60
    shields: [north-sea, byzantine]
    units:
      - { unit: HI, count: 4, attack: 4, armour: 2, table: [0, 1, 1, 2, 2, 3] }
    loot: [4, 8]
    art: raven
    scene:
      sky: dusk
      land: town
      paint: gold
      figure: axeman
      far: [byzantin-temple, qaitbay-citadel]
      near: [warband, warband]
    text: Half the fee goes to each shield.
    flavor: Northern axes, sworn to southern gold.
    assumed: [count, cost, units, loot]

  - id: khazar-elite
    name: Khazar Elite
    type: mercenary
    category: mercenary
    count: 1
    cost: 75
    shields: [kievan-rus]
    units:
      - { unit: HC, count: 2, attack: 5, table: [1, 1, 2, 2, 2, 3] }
      - { unit: LC, count: 2, volley: 2 }
    loot: [6, 10]
    grants: trade-agreement
    art: heraldic-sun
    scene:
      sky: dawn
      land: fields
      paint: gold
      figure: horseman
      far: [barracks-tent, white-tower]
      near: [cavalry, camel]
    text: >-
      When you activate this card, gain a free {grants.name} to take and use in the next diplomacy
      phase.
    assumed: [count, cost, shields, units, loot]

  - id: vladimirs-elites
    name: Vladimir’s Elites
    type: mercenary
    category: mercenary
    count: 1
    cost: 35
    shields: [kievan-rus]
    units:
      - { unit: PS, count: 6, attack: 3, table: [0, 1, 1, 1, 2, 2] }
    loot: [5, 9]
    art: bear-head
    scene:
      sky: frost
      land: forest
      paint: ivory
      figure: ploughman
      far: [viking-church, palisade]
      near: [farmer, farmer]
    flavor: Ploughmen in spring, the prince’s own by harvest.
    assumed: [count, cost, shields, units, loot]

  - id: irish-fianna
    name: Irish Fianna
    type: mercenary
    category: mercenary
    count: 1
    cost: 45
    shields: [england]
    units:
      - { unit: HI, count: 4, volley: 2 }
    loot: [4, 9]
    art: harp
    scene:
      sky: day
      land: hills
      paint: gold
      figure: fian
      far: [dolmen, oak]
      near: [spears, deer]
      air: birds
    text: >-
      In quick combat their volley hits only on a roll of {units.0.volley} or less, and adds that roll to the
      damage.
    assumed: [count, cost, shields, units, loot]

  # Original companies: Byzantine Empire

  - id: anatolian-cataphracts
    name: Anatolian Cataphracts
    type: mercenary
    category: mercenary
    count: 1
    cost: 65
    shields: [byzantine]
    units:
      - { unit: HC, count: 3, attack: 5, armour: 2, table: [1, 1, 2, 2, 2, 3] }
    loot: [7, 11]
    art: eagle-emblem
    scene:
      sky: day
      land: mountains
      paint: gold
      figure: cataphract
      far: [byzantin-temple, ancient-columns]
      near: [cavalry, cavalry]
    flavor: Iron from the rider’s brow to the horse’s knee.
    assumed: [name, count, cost, shields, units, loot]

  - id: armenian-spearmen
    name: Armenian Spearmen
    type: mercenary
    category: mercenary
    count: 1
    cost: 50
    shields: [byzantine]
    units:
      - { unit: HI, count: 3, defence: 3 }
      - { unit: LI, count: 2, volley: 1 }
    loot: [6, 10]
    art: lion
    scene:
      sky: dawn
      land: mountains
      paint: gold
      figure: skoutatos
      far: [hill-fort, white-tower]
      near: [bowman, warband]
    flavor: No pass they hold has been bought cheaply.
    assumed: [name, count, cost, shields, units, loot]

  - id: greek-fire-dromons
    name: Greek Fire Dromons
    type: privateer
    category: mercenary
    count: 1
    cost: 60
    shields: [byzantine]
    units:
      - { unit: warship, count: 2, attack: 6, volley: 2, table: [0, 1, 2, 3, 3, 5] }
    loot: [7, 12]
    art: flame
    scene:
      sky: blaze
      land: sea
      paint: gold
      figure: dromon
      far: [byzantin-temple, white-tower]
      near: [ship-wreck, galley]
    flavor: Water only makes it angrier.
    assumed: [name, count, cost, shields, units, loot]

  - id: aegean-corsairs
    name: Aegean Corsairs
    type: privateer
    category: mercenary
    count: 1
    cost: 40
    shields: [byzantine]
    units:
      - { unit: raider, count: 2, attack: 3, table: [0, 1, 1, 1, 2, 2] }
      - { unit: transport, count: 1 }
    loot: [3, 7]
    art: dolphin
    scene:
      sky: day
      land: sea
      paint: ivory
      figure: dhow
      far: [ancient-columns, white-tower]
      near: [dhow, dhow]
      air: birds
    flavor: A thousand islands, and a cove in each.
    assumed: [name, count, cost, shields, units, loot]

  # Original companies: Fatimid Caliphate

  - id: kutama-horsemen
    name: Kutama Horsemen
    type: mercenary
    category: mercenary
    count: 1
    cost: 55
    shields: [fatimid]
    units:
      - { unit: HC, count: 1, attack: 4, table: [0, 1, 1, 2, 2, 3] }
      - { unit: LC, count: 3, attack: 3, table: [0, 1, 1, 1, 2, 2] }
    loot: [6, 11]
    art: lion
    scene:
      sky: dusk
      land: dunes
      paint: ivory
      figure: desert-rider
      far: [qaitbay-citadel, palm-tree]
      near: [cavalry, rally-the-troops]
    flavor: They carried the caliphs to Cairo.
    assumed: [name, count, cost, shields, units, loot]

  - id: nubian-archers
    name: Nubian Archers
    type: mercenary
    category: mercenary
    count: 1
    cost: 50
    shields: [fatimid]
    units:
      - { unit: LI, count: 5, attack: 2, volley: 2, table: [0, 0, 1, 1, 1, 2] }
    loot: [6, 10]
    art: bow-arrow
    scene:
      sky: noon
      land: dunes
      paint: gold
      figure: nubian-archer
      far: [great-pyramid, palm-tree]
      near: [bowman, bowman]
    flavor: They aim for the eye, and seldom miss.
    assumed: [name, count, cost, shields, units, loot]

  - id: bedouin-raiders
    name: Bedouin Raiders
    type: mercenary
    category: mercenary
    count: 1
    cost: 30
    shields: [fatimid]
    units:
      - { unit: LC, count: 3, volley: 1 }
    loot: [2, 6]
    art: scorpion
    scene:
      sky: night
      land: dunes
      paint: gold
      figure: camel-rider
      far: [barracks-tent, palm-tree]
      near: [camel, camel]
    flavor: Out of the sand by night, and gone by morning.
    assumed: [name, count, cost, shields, units, loot]

  - id: sicilian-corsairs
    name: Sicilian Corsairs
    type: privateer
    category: mercenary
    count: 1
    cost: 50
    shields: [fatimid]
    units:
      - { unit: raider, count: 3, attack: 4, table: [0, 0, 1, 2, 3, 3] }
    loot: [2, 6]
    art: hawk-emblem
    scene: { sky: dusk, land: sea, paint: ivory, figure: corsair, far: [qaitbay-citadel, palm-tree], near: [dhow, galley] }
    flavor: Every bell on the coast knows their sails.
    assumed: [name, count, cost, shields, units, loot]

  - id: alexandrian-convoy
    name: Alexandrian Convoy
    type: privateer
    category: mercenary
    count: 1
    cost: 60
    shields: [fatimid]
    units:
      - { unit: warship, count: 1, defence: 3 }
      - { unit: raider, count: 1, volley: 2 }
      - { unit: transport, count: 3 }
    loot: [8, 12]
    art: heraldic-sun
    scene: { sky: noon, land: sea, paint: gold, figure: merchantman, far: [palm-tree, samara-mosque], near: [dhow, dhow] }
    flavor: Pepper below deck, archers above.
    assumed: [name, count, cost, shields, units, loot]

  # Original companies: Holy Roman Empire

  - id: swabian-swordsmen
    name: Swabian Swordsmen
    type: mercenary
    category: mercenary
    count: 1
    cost: 50
    shields: [holy-roman]
    units:
      - { unit: HI, count: 3, attack: 5, defence: 2, table: [1, 1, 2, 2, 2, 3] }
    loot: [6, 10]
    art: eagle-emblem
    scene:
      sky: storm
      land: forest
      paint: shadow
      figure: swordsman
      far: [stone-tower, pine-tree]
      near: [warband, warband]
    flavor: They dismount to fight, having no plans to leave.
    assumed: [name, count, cost, shields, units, loot]

  - id: lombard-lancers
    name: Lombard Lancers
    type: mercenary
    category: mercenary
    count: 1
    cost: 60
    shields: [holy-roman]
    units:
      - { unit: KN, count: 1, attack: 5, table: [1, 1, 2, 2, 2, 3] }
      - { unit: HC, count: 2, armour: 1 }
      - { unit: LI, count: 2 }
    loot: [7, 11]
    art: crown
    scene:
      sky: day
      land: hills
      paint: crimson
      figure: lancer
      far: [aqueduct, white-tower]
      near: [mounted-knight, mounted-knight]
    flavor: Loyal to the crown, whoever wears it.
    assumed: [name, count, cost, shields, units, loot]

  - id: magyar-outriders
    name: Magyar Outriders
    type: mercenary
    category: mercenary
    count: 1
    cost: 50
    shields: [holy-roman]
    units:
      - { unit: LC, count: 4, attack: 2, volley: 2, table: [0, 0, 1, 1, 1, 2] }
    loot: [3, 7]
    art: hawk-emblem
    scene:
      sky: dusk
      land: fields
      paint: shadow
      figure: horse-archer
      far: [barracks-tent, watchtower]
      near: [cavalry, cavalry]
      air: birds
    flavor: Most dangerous when they seem to flee.
    assumed: [name, count, cost, shields, units, loot]

  - id: venetian-galleys
    name: Venetian Galleys
    type: privateer
    category: mercenary
    count: 1
    cost: 65
    shields: [holy-roman]
    units:
      - { unit: warship, count: 2, attack: 4, defence: 2, table: [0, 1, 1, 2, 2, 3] }
      - { unit: transport, count: 1 }
    loot: [8, 13]
    art: griffin-symbol
    scene:
      sky: dawn
      land: sea
      paint: crimson
      figure: galley
      far: [byzantin-temple, medieval-village-01]
      near: [galley, galley]
    flavor: The contract is longer than the oars.
    assumed: [name, count, cost, shields, units, loot]

  - id: frisian-traders
    name: Frisian Traders
    type: privateer
    category: mercenary
    count: 1
    cost: 35
    shields: [holy-roman]
    units:
      - { unit: transport, count: 3, defence: 2 }
    loot: [9, 14]
    art: swan
    scene:
      sky: day
      land: sea
      paint: ivory
      figure: knarr
      far: [viking-longhouse, hut]
      near: [knarr, knarr]
      air: birds
    flavor: "Wool, wine or warriors: it all stows alike."
    assumed: [name, count, cost, shields, units, loot]

  # Original companies: Kingdom of England

  - id: wessex-thegns
    name: Wessex Thegns
    type: mercenary
    category: mercenary
    count: 1
    cost: 50
    shields: [england]
    units:
      - { unit: HI, count: 3, defence: 2, armour: 2 }
      - { unit: PS, count: 3 }
    loot: [8, 12]
    art: wyvern
    scene: { sky: dawn, land: hills, paint: gold, figure: spearman, far: [oak, hill-fort], near: [warband, warband] }
    flavor: The shield wall stands where it is set.
    assumed: [name, count, cost, shields, units, loot]

  - id: welsh-bowmen
    name: Welsh Bowmen
    type: mercenary
    category: mercenary
    count: 1
    cost: 35
    shields: [england]
    units:
      - { unit: LI, count: 3, attack: 3, volley: 2, table: [0, 0, 1, 1, 2, 3] }
    loot: [4, 8]
    art: griffin-symbol
    scene:
      sky: storm
      land: mountains
      paint: ivory
      figure: longbowman
      far: [menhir, beech]
      near: [bowman, bowman]
      air: birds
    flavor: Rough elm bows, and no second warning.
    assumed: [name, count, cost, shields, units, loot]

  - id: northumbrian-fyrd
    name: Northumbrian Fyrd
    type: mercenary
    category: mercenary
    count: 1
    cost: 35
    shields: [england]
    units:
      - { unit: LI, count: 2, defence: 1 }
      - { unit: PS, count: 5, defence: 1 }
    loot: [7, 11]
    art: wheat
    scene:
      sky: day
      land: fields
      paint: gold
      figure: fyrdman
      far: [viking-longhouse, beech]
      near: [farmer, pikeman]
    flavor: Theirs to command until the hay is ready.
    assumed: [name, count, cost, shields, units, loot]

  - id: london-shipmen
    name: London Shipmen
    type: privateer
    category: mercenary
    count: 1
    cost: 50
    shields: [england]
    units:
      - { unit: warship, count: 2, defence: 2, armour: 1 }
    loot: [8, 12]
    art: crown
    scene:
      sky: storm
      land: sea
      paint: gold
      figure: castle-ship
      far: [stone-bridge, medieval-gate]
      near: [longship, knarr]
      air: birds
    flavor: They keep the river, and charge for it.
    assumed: [name, count, cost, shields, units, loot]

  - id: manx-sea-rovers
    name: Manx Sea Rovers
    type: privateer
    category: mercenary
    count: 1
    cost: 35
    shields: [england]
    units:
      - { unit: raider, count: 2, attack: 3, defence: 1, table: [0, 1, 1, 1, 2, 2] }
    loot: [3, 8]
    art: triquetra
    scene:
      sky: dusk
      land: sea
      paint: ivory
      figure: birlinn
      far: [stone-tower, dolmen]
      near: [longship, longship]
      air: birds
    flavor: Four kingdoms in sight, and friends in none.
    assumed: [name, count, cost, shields, units, loot]

  # Original companies: Kingdom of France

  - id: norman-knights
    name: Norman Knights
    type: mercenary
    category: mercenary
    count: 1
    cost: 75
    shields: [france]
    units:
      - { unit: KN, count: 3, attack: 6, armour: 2, table: [0, 1, 2, 3, 3, 5] }
    loot: [4, 9]
    art: lion
    scene:
      sky: dusk
      land: hills
      paint: gold
      figure: knight
      far: [hill-fort, stone-tower]
      near: [mounted-knight, rally-the-troops]
    flavor: Younger sons, in search of a county.
    assumed: [name, count, cost, shields, units, loot]

  - id: breton-horsemen
    name: Breton Horsemen
    type: mercenary
    category: mercenary
    count: 1
    cost: 35
    shields: [france]
    units:
      - { unit: LC, count: 2, attack: 3, volley: 1, table: [0, 1, 1, 1, 2, 2] }
      - { unit: LI, count: 2 }
    loot: [5, 9]
    art: boar
    scene:
      sky: day
      land: coast
      paint: ivory
      figure: javelin-rider
      far: [menhir, dolmen]
      near: [cavalry, pikeman]
      air: birds
    flavor: Throw, wheel away, and throw again.
    assumed: [name, count, cost, shields, units, loot]

  - id: picard-crossbowmen
    name: Picard Crossbowmen
    type: mercenary
    category: mercenary
    count: 1
    cost: 55
    shields: [france]
    units:
      - { unit: LI, count: 4, attack: 4, volley: 1, table: [0, 1, 1, 2, 2, 3] }
      - { unit: HI, count: 1, defence: 2 }
    loot: [6, 11]
    art: white-tower
    scene:
      sky: dawn
      land: town
      paint: gold
      figure: crossbowman
      far: [medieval-gate, white-tower]
      near: [warband, archer]
    flavor: Slow to load, and the last word on mail.
    assumed: [name, count, cost, shields, units, loot]

  - id: gascon-whalers
    name: Gascon Whalers
    type: privateer
    category: mercenary
    count: 1
    cost: 35
    shields: [france]
    units:
      - { unit: raider, count: 1, attack: 4, volley: 1, table: [0, 1, 1, 2, 2, 3] }
      - { unit: transport, count: 2 }
    loot: [6, 10]
    art: whale-tail
    scene:
      sky: storm
      land: sea
      paint: ivory
      figure: whaleboat
      far: [watchtower, hut]
      near: [whale-tail, knarr]
      air: birds
    flavor: They have harpooned bigger things than you.
    assumed: [name, count, cost, shields, units, loot]

  - id: seine-pirates
    name: Seine Pirates
    type: privateer
    category: mercenary
    count: 1
    cost: 20
    shields: [france]
    units:
      - { unit: raider, count: 1, attack: 5, table: [0, 1, 1, 2, 3, 4] }
    loot: [1, 5]
    art: boar
    scene:
      sky: night
      land: sea
      paint: gold
      figure: river-raider
      far: [medieval-gate, willow-tree]
      near: [reed, reed]
    flavor: Their grandfathers were paid to go away, too.
    assumed: [name, count, cost, shields, units, loot]

  # Original companies: Kievan Rus

  - id: pecheneg-riders
    name: Pecheneg Riders
    type: mercenary
    category: mercenary
    count: 1
    cost: 50
    shields: [kievan-rus]
    units:
      - { unit: LC, count: 5, volley: 2 }
    loot: [2, 5]
    art: wolf-head
    scene:
      sky: night
      land: fields
      paint: steel
      figure: steppe-rider
      far: [barracks-tent, barracks-tent]
      near: [cavalry, cavalry]
    flavor: They wait at the rapids, where boats must land.
    assumed: [name, count, cost, shields, units, loot]

  - id: novgorod-druzhina
    name: Novgorod Druzhina
    type: mercenary
    category: mercenary
    count: 1
    cost: 60
    shields: [kievan-rus]
    units:
      - { unit: HC, count: 1, attack: 5, table: [1, 1, 2, 2, 2, 3] }
      - { unit: HI, count: 2, attack: 4, armour: 1, table: [0, 1, 1, 2, 2, 3] }
      - { unit: LI, count: 2, volley: 1 }
    loot: [6, 10]
    art: hawk-emblem
    scene:
      sky: frost
      land: forest
      paint: gold
      figure: druzhinnik
      far: [viking-church, pine-tree]
      near: [warband, cavalry]
    flavor: They share the prince’s table, and his wars.
    assumed: [name, count, cost, shields, units, loot]

  - id: dnieper-boatmen
    name: Dnieper Boatmen
    type: privateer
    category: mercenary
    count: 1
    cost: 45
    shields: [kievan-rus]
    units:
      - { unit: raider, count: 1, defence: 1 }
      - { unit: transport, count: 3, attack: 2, table: [0, 0, 1, 1, 1, 2] }
    loot: [5, 9]
    art: stag-head
    scene: { sky: dawn, land: sea, paint: gold, figure: lodya, far: [forest, viking-church], near: [knarr, reed] }
    flavor: Where the river ends, they carry the boat.
    assumed: [name, count, cost, shields, units, loot]

  - id: ladoga-ice-wolves
    name: Ladoga Ice Wolves
    type: privateer
    category: mercenary
    count: 1
    cost: 50
    shields: [kievan-rus]
    units:
      - { unit: raider, count: 3, attack: 3, armour: 1, table: [0, 1, 1, 1, 2, 2] }
    loot: [4, 8]
    art: wolf-head
    scene:
      sky: frost
      land: sea
      paint: ivory
      figure: ice-ship
      far: [pine-tree, palisade]
      near: [longship, longship]
    flavor: First out of harbour at the thaw.
    assumed: [name, count, cost, shields, units, loot]

  # Original companies: North Sea Empire

  - id: norse-berserkers
    name: Norse Berserkers
    type: mercenary
    category: mercenary
    count: 1
    cost: 35
    shields: [north-sea]
    units:
      - { unit: LI, count: 3, attack: 6, table: [0, 1, 2, 3, 3, 5] }
    loot: [1, 4]
    art: bear-head
    scene:
      sky: blaze
      land: mountains
      paint: crimson
      figure: berserker
      far: [viking-longhouse, pine-tree]
      near: [spears, spears]
    flavor: Point them at the enemy, and stand well back.
    assumed: [name, count, cost, shields, units, loot]

  - id: danish-housecarls
    name: Danish Housecarls
    type: mercenary
    category: mercenary
    count: 1
    cost: 75
    shields: [north-sea]
    units:
      - { unit: HI, count: 5, attack: 5, armour: 1, table: [1, 1, 2, 2, 2, 3] }
    loot: [7, 11]
    art: thor-hammer
    scene:
      sky: day
      land: coast
      paint: ivory
      figure: housecarl
      far: [drakkar, viking-longhouse]
      near: [warband, warband]
    flavor: Paid by the month, and faithful to the grave.
    assumed: [name, count, cost, shields, units, loot]

  - id: shieldmaidens
    name: Shieldmaidens
    type: mercenary
    category: mercenary
    count: 1
    cost: 50
    shields: [north-sea]
    units:
      - { unit: HI, count: 2, attack: 4, defence: 3, table: [0, 1, 1, 2, 2, 3] }
      - { unit: LI, count: 2, defence: 2 }
    loot: [7, 12]
    art: swan
    scene:
      sky: frost
      land: mountains
      paint: ivory
      figure: shieldmaiden
      far: [viking-church, pine-tree]
      near: [swordwoman, swordwoman]
      air: birds
    flavor: The skalds left out the worst of it.
    assumed: [name, count, cost, shields, units, loot]

  - id: jomsvikings
    name: Jomsvikings
    type: privateer
    category: mercenary
    count: 1
    cost: 85
    shields: [north-sea]
    units:
      - { unit: warship, count: 2, attack: 5, armour: 1, table: [1, 1, 2, 2, 2, 3] }
      - { unit: raider, count: 2, attack: 4, table: [0, 1, 1, 2, 2, 3] }
    loot: [4, 8]
    art: raven
    scene:
      sky: storm
      land: sea
      paint: ivory
      figure: longship
      far: [palisade, watchtower]
      near: [longship, longship]
    flavor: Their law forbids a word of fear.
    assumed: [name, count, cost, shields, units, loot]

  - id: orkney-raiders
    name: Orkney Raiders
    type: privateer
    category: mercenary
    count: 1
    cost: 60
    shields: [north-sea]
    units:
      - { unit: raider, count: 4, attack: 3, table: [0, 0, 1, 1, 2, 3] }
    loot: [2, 7]
    art: sea-serpent
    scene:
      sky: dawn
      land: sea
      paint: gold
      figure: serpent-ship
      far: [menhir, viking-longhouse]
      near: [longship, sea-serpent]
      air: birds
    flavor: One raid after sowing, another after harvest.
    assumed: [name, count, cost, shields, units, loot]

  # Calamities (grey)

  - id: plague
    name: Plague
    type: calamity
    category: calamity
    count: 2
    effect: { on: city-income, percent: -33 }
    art: grim-reaper
    scene:
      sky: blight
      land: town
      paint: shadow
      far: [medieval-village-01, medieval-gate]
      near: [rat, graveyard]
      air: birds
    text: >-
      This season, every player’s city income falls by {effect.percent, abs}%. Round the result up to a multiple of
      {rules.coin}.
    flavor: Grass grows in the market square.
    assumed: [count]

  - id: famine
    name: Famine
    type: calamity
    category: calamity
    count: 2
    effect: { on: agriculture-income, percent: -50 }
    art: desert-skull
    scene: { sky: blight, land: waste, paint: ivory, far: [dead-wood, hut], near: [vulture, kneeling] }
    text: >-
      This season, every player’s agriculture income falls by {effect.percent, abs}%. Round the result up to a
      multiple of {rules.coin}.
    flavor: The seed corn was eaten by midwinter.
    assumed: [count]

  - id: trade-war
    name: Trade War
    type: calamity
    category: calamity
    count: 2
    effect: { on: trade-income, percent: -50 }
    art: scales
    scene:
      sky: storm
      land: coast
      paint: steel
      far: [ship-wreck, stone-tower]
      near: [broken-pottery, locked-chest]
    text: >-
      This season, the coins on every active trade card fall by {effect.percent, abs}%. Round the result up to a
      multiple of {rules.coin}.
    flavor: A toll for a toll, until nothing moves.
    assumed: [count]

  - id: equine-contagion
    name: Equine Contagion
    type: calamity
    category: calamity
    count: 2
    effect: { on: cavalry-cost, percent: 25 }
    art: horse-head
    scene: { sky: blight, land: waste, paint: steel, far: [stable, dead-wood], near: [carrion, vulture], air: fly }
    text: >-
      This season, every player pays {effect.percent, abs}% more for cavalry. Round the whole purchase up to a
      multiple of {rules.coin}.
    flavor: It began with a cough in the far stall.
    assumed: [count]

  - id: locust-swarm
    name: Locust Swarm
    type: calamity
    category: calamity
    count: 2
    effect: { on: infantry-cost, percent: 25 }
    art: cricket
    scene: { sky: blight, land: fields, paint: leaf, far: [hut, dead-wood], near: [wheat, cricket], air: cigale }
    text: >-
      This season, every player pays {effect.percent, abs}% more for infantry. Round the whole purchase up to a
      multiple of {rules.coin}.
    flavor: The cloud came down, and it was hungry.
    assumed: [count]

  - id: iron-shortage
    name: Iron Shortage
    type: calamity
    category: calamity
    count: 2
    effect: { on: heavy-cost, percent: 25 }
    art: shattered-sword
    scene: { sky: storm, land: waste, paint: steel, far: [cave-entrance, dead-wood], near: [anvil, cracked-helm] }
    text: >-
      This season, every player pays {effect.percent, abs}% more for heavy units. Round the whole purchase up to a
      multiple of {rules.coin}.
    flavor: The smiths are melting down the hinges.
    assumed: [count]

  - id: tree-infestation
    name: Tree Infestation
    type: calamity
    category: calamity
    count: 2
    effect: { on: fleet-cost, percent: 25 }
    art: dead-wood
    scene:
      sky: blight
      land: forest
      paint: wood
      far: [dead-wood, dead-wood]
      near: [scarab-beetle, caterpillar]
      air: fly
    text: >-
      This season, every player pays {effect.percent, abs}% more for fleet units. Round the whole purchase up to a
      multiple of {rules.coin}.
    flavor: Sound to the eye, and dust to the axe.
    assumed: [count]

  # Prosperity (white)

  - id: increased-production
    name: Increased Production
    type: prosperity
    category: prosperity
    count: 2
    effect: { on: city-income, percent: 33 }
    art: blacksmith
    scene:
      sky: day
      land: town
      paint: gold
      far: [water-mill, medieval-village-01]
      near: [barrel, coins]
      air: birds
    text: >-
      This season, every player’s city income rises by {effect.percent, abs}%. Round the result up to a multiple of
      {rules.coin}.
    flavor: Every workshop has a new apprentice.
    assumed: [count]

  - id: great-harvest
    name: Great Harvest
    type: prosperity
    category: prosperity
    count: 2
    effect: { on: agriculture-income, percent: 50 }
    art: grain-bundle
    scene: { sky: noon, land: fields, paint: gold, far: [water-mill, fruit-tree], near: [wheat, wheat], air: birds }
    text: >-
      This season, every player’s agriculture income rises by {effect.percent, abs}%. Round the result up to a
      multiple of {rules.coin}.
    flavor: The barn doors will not close.
    assumed: [count]

  - id: increased-trade
    name: Increased Trade
    type: prosperity
    category: prosperity
    count: 2
    effect: { on: trade-income, percent: 50 }
    art: open-treasure-chest
    scene: { sky: dawn, land: coast, paint: gold, far: [drakkar, byzantin-temple], near: [amphora, camel], air: birds }
    text: >-
      This season, the coins on every active trade card rise by {effect.percent, abs}%. Round the result up to a
      multiple of {rules.coin}.
    flavor: Seven tongues are spoken on the quay.
    assumed: [count]

  - id: equine-fertility-boom
    name: Equine Fertility Boom
    type: prosperity
    category: prosperity
    count: 2
    effect: { on: cavalry-cost, percent: -25 }
    art: horse-head
    scene: { sky: dawn, land: fields, paint: wood, far: [stable, beech], near: [wheat, wheat], air: birds }
    text: >-
      This season, every player pays {effect.percent, abs}% less for cavalry. Round the whole purchase up to a
      multiple of {rules.coin}.
    flavor: A foal at every mare’s side.
    assumed: [count]

  - id: bumper-cotton-harvest
    name: Bumper Cotton Harvest
    type: prosperity
    category: prosperity
    count: 2
    effect: { on: infantry-cost, percent: -25 }
    art: cotton-flower
    scene: { sky: day, land: fields, paint: ivory, far: [palm-tree, hut], near: [rolled-cloth, wool] }
    text: >-
      This season, every player pays {effect.percent, abs}% less for infantry. Round the whole purchase up to a
      multiple of {rules.coin}.
    flavor: A quilted coat for every spearman.
    assumed: [count]

  - id: iron-ore-surplus
    name: Iron Ore Surplus
    type: prosperity
    category: prosperity
    count: 2
    effect: { on: heavy-cost, percent: -25 }
    art: anvil-impact
    scene: { sky: noon, land: mountains, paint: steel, far: [cave-entrance, pine-tree], near: [miner, ore] }
    text: >-
      This season, every player pays {effect.percent, abs}% less for heavy units. Round the whole purchase up to a
      multiple of {rules.coin}.
    flavor: The whole hillside rings under the pick.
    assumed: [count]

  - id: increased-tree-growth
    name: Increased Tree Growth
    type: prosperity
    category: prosperity
    count: 2
    effect: { on: fleet-cost, percent: -25 }
    art: oak
    scene: { sky: day, land: forest, paint: leaf, far: [pine-tree, beech], near: [wood-pile, deer], air: birds }
    text: >-
      This season, every player pays {effect.percent, abs}% less for fleet units. Round the whole purchase up to a
      multiple of {rules.coin}.
    flavor: A keel in every oak, a mast in every pine.
    assumed: [count]

components:
  # The rules count the turns of looting with faction markers, white side up. Their look, size and number are ours.
  markers:
    title: Loot markers
    shape: circle
    size: 0.75in
    print: { bleed: 1mm }
    product: { mpc: none, drivethru: none } # they make no tokens
    cards:
      - each: { faction: [byzantine, fatimid, holy-roman, england, france, kievan-rus, north-sea] }
        id: marker
        name: Loot marker
        type: marker
        count: 8
        art: loot
        assumed: [count, art]
