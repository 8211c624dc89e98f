format: 1
# Grenze Gotisch has no Arabic letters, so the titles are set in Amiri.
fonts:
  Grenze Gotisch: [Amiri]
# The base game's dice and coins use Western digits.
digits: latn
# Amiri reaches far above and below the line, so titles shrink and rise to stay in their banners.
# Its letters are small for their size, so the body text grows a little.
sizes:
  Grenze Gotisch: 0.8
  "*": 1.05
raise:
  Grenze Gotisch: 0.1
# Room for descenders and vowel marks.
line-height: 1.1
