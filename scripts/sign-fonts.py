"""Cuts the fonts of signs in fonts/ from the whole Noto fonts. Needs fontTools.

    python3 scripts/sign-fonts.py FOLDER

FOLDER holds the unpacked npm packages @expo-google-fonts/noto-sans-symbols-2, noto-sans-symbols, noto-sans-math,
noto-serif and noto-emoji. src/engine/text/fonts/library.ts lists the files that this writes.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FONTS = Path(__file__).parent.parent / "fonts"
SIGNS = {*range(0x2000, 0x2C00), *range(0x3000, 0x3040), *range(0x4DC0, 0x4E00), *range(0x1F000, 0x1FB00)}
# Bold, italic and black letters, which people paste in as styled text.
MATHS_LETTERS = set(range(0x1D400, 0x1D800))
# Phonetic letters, and the rest of Latin, Greek and Cyrillic.
RARE_LETTERS = {*range(0x100, 0x530), *range(0x1D00, 0x1DC0), *range(0x1E00, 0x2000), *range(0xA78B, 0xA78D)}
# A mark has to be in one font with its letter.
MARKED = {*range(0x41, 0x5B), *range(0x61, 0x7B), *map(ord, "æçðøŋœəβθχıȷ"), *range(0x300, 0x370)}


def cut(name, style, wanted=None):
    weight = {"Regular": 400, "Bold": 700}[style]
    font = TTFont(next(Path(sys.argv[1]).rglob(f"{name}_{weight}{style}.ttf")), recalcTimestamp=False)
    kept = {code for code in font.getBestCmap() if (code in wanted if wanted else code < 0xF0000)}
    options = subset.Options(hinting=False, name_IDs=["*"], notdef_outline=True)
    options.drop_tables += ["MATH", "STAT", "vhea", "vmtx"]
    options.layout_features = ["ccmp", "liga", "rlig", "mark", "mkmk", "rtlm"]
    subsetter = subset.Subsetter(options)
    # HarfBuzz hides an invisible character behind the space.
    subsetter.populate(unicodes=kept | {0x20})
    subsetter.subset(font)
    font.save(FONTS / f"{name}-{style}.ttf")
    return kept


taken = cut("NotoSansSymbols2", "Regular", SIGNS)
cut("NotoSansSymbols", "Bold", SIGNS - taken)
taken |= cut("NotoSansSymbols", "Regular", SIGNS - taken)
taken |= cut("NotoSansMath", "Regular", (SIGNS | MATHS_LETTERS) - taken)
common = set(TTFont(FONTS / "Alegreya-Regular.ttf").getBestCmap())
for style in ["Regular", "Bold"]:
    cut("NotoSerif", style, ((SIGNS - taken | RARE_LETTERS) - common) | MARKED)
cut("NotoEmoji", "Regular")
cut("NotoEmoji", "Bold")
