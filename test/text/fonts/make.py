"""Cuts the fonts in this folder from their originals; see README.md."""
import sys
from pathlib import Path
from fontTools import subset
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.ttLib import TTCollection, TTFont

source_sans, noto_cjk = Path(sys.argv[1]), sys.argv[2]
here = Path(__file__).parent
LATIN = " -.0123456789Habcdefghijklmnopqrstuvwxyzé"
JAPANESE = " 0123456789一のア傭兵は「都市」を攻撃し、受け取る。ショックでプレイヤーカド枚引く"


def cut(path, family, text=LATIN, **opening):
    font = TTFont(path, recalcTimestamp=False, **opening)
    subsetter = subset.Subsetter(subset.Options(layout_features=["kern"], hinting=False, name_IDs=[0, 2, 13, 14]))
    subsetter.populate(text=text)
    subsetter.subset(font)
    postscript = f"{family.replace(' ', '')}-{Path(path).stem.split('-')[-1]}"
    for name_id, name in {1: f"{family} Legacy", 6: postscript, 16: family}.items():
        font["name"].setName(name, name_id, 3, 1, 0x409)
    if "CFF " in font:
        cff = font["CFF "].cff
        cff.fontNames = [postscript]
        cff[0].FamilyName = cff[0].FullName = family
    return font


for flavor, name in [(None, "plain.ttf"), ("woff", "packed.woff"), ("woff2", "packed.woff2")]:
    font = cut(source_sans / "TTF/SourceSans3-Regular.ttf", "Fixture Sans")
    font.flavor = flavor
    font.save(here / name)

collection = TTCollection()
collection.fonts = [cut(source_sans / f"TTF/SourceSans3-{style}.ttf", "Fixture Set") for style in ["Light", "Medium", "Black", "It"]]
collection.save(here / "collection.ttc")

cut(source_sans / "OTF/SourceSans3-Regular.otf", "Fixture Compact").save(here / "cff.otf")
cut(source_sans / "VF/SourceSans3VF-Upright.ttf", "Fixture Variable").save(here / "variable.ttf")
cut(source_sans / "VF/SourceSans3VF-Upright.otf", "Fixture Variable").save(here / "variable-cff2.otf")
cut(noto_cjk, "Fixture Japanese", JAPANESE, fontNumber=0).save(here / "japanese.otf")

# Like Cinzel or Trajan, it draws its small letters as small capitals and has no feature for them.
capitals = TTFont(here / "../../../fonts/Alegreya-Regular.ttf", recalcTimestamp=False)
for table in capitals["cmap"].tables:
    table.cmap.update({ord(letter): f"{letter}.sc" for letter in "ehx"})
capitals.save(here / "capitals.ttf")
cut(here / "capitals.ttf", "Fixture Capitals", " HEXehx").save(here / "capitals.ttf")

# Like Noto Color Emoji, it has colour layers for a glyph whose own outline is empty.
colour = cut(here / "../../../fonts/Alegreya-Regular.ttf", "Fixture Colour", " H")
for table in colour["cmap"].tables:
    table.cmap[ord("♠")] = "space"
colour["COLR"] = buildCOLR({"space": [("H", 0)]})
colour["CPAL"] = buildCPAL([[(1, 0, 0, 1)]])
colour.save(here / "colour.ttf")
