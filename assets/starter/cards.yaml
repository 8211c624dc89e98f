# yaml-language-server: $schema=schemas/cards.schema.json
# The deck's settings. Change anything in this folder, then run "scrollwork build" here.
# The first line lets an editor complete the settings and explain them.
format: 1
title: Midnight Snack
language: en
size: poker # or bridge, tarot, mini-euro, square, 59x86mm…

# One card in each row. Open it in any spreadsheet program.
# Its art column names icons from https://game-icons.net.
cards: cards.csv

# What a card may hold, and the numbers that cards, chart and rulebook share.
rules: rules.yaml

print:
  paper: a4 # or letter

# The look of rulebook.md.
rulebook:
  font-size: 11pt
  colour: "#33407a"
  tint: "#fbf3d9"
