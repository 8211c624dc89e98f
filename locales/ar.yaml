format: 1
# Grenze Gotisch has no Arabic letters, so the titles are set in Amiri.
fonts:
  Grenze Gotisch: [Amiri]
# The base game's dice and coins use Western digits.
digits: latn
