format: 1
title: Harbour
language: en
size: bridge
rules: rules.yaml
cards:
  - { file: ships.xlsx, sheet: Cards }
  - quays.csv
  - id: storm
    name: Storm
    type: event
    motto: Reef the sails
    art: art/sea.png
    text: "Each **{cards.cog.name}** loses {rules.storm, plural, one {# crate} other {# crates}}.<br>Roll 2*3 at 12:30:45, **darn."
    assumed: [count]
    allow: { stray-stars: the stars are meant to print }
columns: { Price: cost }
encoding: windows-1252
charts: [prices]
translate: [motto]
rulebook: { file: rules.md, font: Alegreya, heading-font: Grenze Gotisch, font-size: 11pt, colour: "#24527a", tint: "#e8f0f7", columns: 2 }
print: { paper: letter, backs: duplex-short, back-offset: [0.5, -1], margin: 5mm, bleed: 1mm, gap: 0, marks: crosses, low-ink: false }
allow:
  wrong-total: one promotional card is included
