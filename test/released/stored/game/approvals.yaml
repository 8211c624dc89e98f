# Written by "scrollwork approve": fingerprints of what was signed off, as it looked then.

format: 1
deck: cards.yaml
languages:
  de:
    charts: 0cf54aa4e25d3c0b
    rulebook: ee8aa8043be727f8
    cards:
      café-quay: { face: bec46d283af00f53, back: 570dc5d1aa3b758a, count: 2 }
      cog: { face: 9b2f05d17096286f, back: ff6a18af3502dafd, count: 4 }
      hulk: { face: edd143b8d97971a8, back: ff6a18af3502dafd, count: 2 }
      storm: { face: dee75bd20e745bb0, back: ff6a18af3502dafd, count: 1 }
  en:
    charts: cf4477417191b545
    rulebook: 65865455035e9c59
    cards:
      café-quay: { face: 47c2d629c11a2457, back: 570dc5d1aa3b758a, count: 2 }
      cog: { face: 659694d6fa1d47b3, back: ff6a18af3502dafd, count: 4 }
      hulk: { face: f112923f927ede89, back: ff6a18af3502dafd, count: 2 }
      storm: { face: da1060626ac136ed, back: ff6a18af3502dafd, count: 1 }
