# Grenze Gotisch has no Cyrillic, so the titles are set in Alegreya, which runs wider and is scaled down to fit.
format: 1
fonts:
  Grenze Gotisch: [Alegreya]
sizes:
  Grenze Gotisch: 0.9
