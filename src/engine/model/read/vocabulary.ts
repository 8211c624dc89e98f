import { remembering } from '../../base/collections.ts';

// The words that people head their columns with. Case, accents, spaces and punctuation make no difference.

/**
 * An `always` heading has its role whatever the cells hold, and the earlier word wins. A `sure` heading has it if the
 * cells fit. A `maybe` heading could also name one of the game's values, so the cells must clearly fit.
 */
type Certainty = 'always' | 'sure' | 'maybe';

const VOCABULARY = {
  name: {
    always: 'name, card name, title, card title',
    sure: `titel, bezeichnung, nom, titre, intitulé, nombre, título, nome, titolo, naam, namn, navn, nimi, nazwa, tytuł,
      název, jméno, názov, név, nume, titlu, isim, başlık, όνομα, τίτλος, название, имя, наименование, заголовок, назва,
      名前, 名称, 名稱, 名, 名字, タイトル, 标题, 標題, 牌名, 卡名, 이름, 제목`,
    maybe: `card, karte, carte, carta, kaart, karta, kort, карта, カード, 卡牌, 卡片, label, heading, header, headline, word, wort, begriff, mot, palabra, parola`,
  },
  count: {
    always: 'count, qty, quantity, copies, duplication, number of copies, # of copies, # copies',
    sure: `cnt, qnty, qnt, copy count, num copies, no of copies, n copies, nb copies, duplicates, dupes,
      iterations, repetitions, multiplicity, occurrences, how many, print run,
      number of cards, no of cards, # of cards, # cards, num cards, number in deck, no in deck, # in deck, num in deck,
      amount in deck, anzahl, stück, stückzahl, exemplare, kopien, quantité, qté, exemplaires,
      nombre d'exemplaires, nb exemplaires, nombre de cartes, cantidad, copias, ejemplares, unidades,
      número de copias, número de cartas, quantità, qtà, copie, numero di copie, n copie, quantidade, qtd, qtde, aantal, antal,
      antall, määrä, kpl, ilość, liczba, liczba kopii, sztuk, kopie, počet, množství, darab, darabszám, cantitate, adet,
      ποσότητα, количество, кол-во, копии, копий, кількість, 枚数, 数量, 數量, 個数, 部数, 张数, 張數, 份数, 份數, 매수, 수량`,
    maybe: `amount, amt, frequency, freq, total, cards, in deck, per deck, copy, times, x, qt, quant, duplicate,
      repeat, repeats, instances, prints, anz, stk, menge, häufigkeit, cant, fréquence,
      nombre, nb, nbr, nbre, frecuencia, frequenza, 数, 數, number, num, no, nr, n, #, numero`,
  },
  text: {
    always: 'text, rules text, card text, description, effect',
    sure: `rules, rule, rule text, effects, effect text, ability, abilities, ability text, game text, oracle text, main text,
      body, body text, content, desc, descr, instructions, txt, regeltext, regel, regeln, beschreibung, effekt, wirkung,
      fähigkeit, inhalt, texte, effet, effets, règle, règles, capacité, contenu, texto, descripción, efecto, efectos,
      reglas, habilidad, testo, descrizione, effetto, regole, abilità, descrição, efeito, regras, habilidade, tekst,
      beschrijving, omschrijving, beskrivning, beskrivelse, kuvaus, teksti, opis, efekt, treść, działanie, zdolność, popis, szöveg,
      leírás, descriere, açıklama, metin, κείμενο, περιγραφή, текст, описание, эффект, правила, способность, опис, テキスト,
      ルールテキスト, 効果, 効果テキスト, 説明, 能力, 本文, 效果, 描述, 说明, 說明, 文本, 内容, 內容, 효과, 설명`,
  },
  flavor: {
    always: 'flavor, flavour, flavor text, flavour text',
    sure: `fluff, lore, quote, zitat, stimmungstext, citation, ambiance, texte d'ambiance, cita, ambientación, citazione,
      citação, citaat, cytat, цитата, художественный текст, フレーバー, フレーバーテキスト, 风味文字, 背景故事`,
  },
  type: {
    always: 'type, card type',
    sure: `kind, type code, type line, typ, kartenart, tipo, soort, tyyppi, rodzaj, druh, típus, tip, tür, τύπος, тип, вид,
      種類, 種別, タイプ, 类型, 類型, 种类, 종류, 유형`,
  },
  art: {
    always: 'art, image, picture, artwork, illustration, icon, game icon',
    sure: `img, pic, photo, portrait, graphic, sprite, image file, image path, image name, image src, art file, art path,
      bild, bilddatei, grafik, foto, icône, visuel, dessin, imagen, ilustración, icono, arte, immagine, illustrazione,
      icona, imagem, ilustração, afbeelding, plaatje, bilde, kuva, obraz, obrazek, grafika, ilustracja, ikona, obrázek,
      kép, imagine, resim, εικόνα, изображение, картинка, иллюстрация, рисунок, зображення, 画像, イラスト, 絵, 图片, 圖片,
      插图, 插圖, 이미지`,
  },
  front: {
    sure: `front, front text, front side, front image, face, question, prompt, term, side a, side 1, vorderseite, frage, recto,
      anverso, frente, pregunta, fronte, domanda, pergunta, voorkant, vraag, framsida, fråga, awers, przód, pytanie,
      otázka, вопрос, лицо, 表, 表面, 問題, 正面, 问题`,
  },
  back: {
    always: 'back',
    sure: `back text, back side, back image, reverse, answer, correct answer, correct, solution, side b, side 2, rückseite, antwort, lösung, verso, dos,
      réponse, reverso, dorso, respuesta, retro, risposta, resposta, achterkant, antwoord, baksida, svar, rewers, tył,
      odpowiedź, odpověď, ответ, оборот, рубашка, 裏, 裏面, 答え, 解答, 背面, 答案`,
  },

  // Columns in the roles below keep their own names. The role only decides where the built-in face puts a value.
  subtitle: {
    sure: `subtitle, subname, epithet, untertitel, sous-titre, subtítulo, sottotitolo, ondertitel, podtytuł, подзаголовок,
      サブタイトル, 副标题`,
  },
  cost: {
    sure: `cost, mana cost, price, kosten, preis, coût, prix, coste, costo, precio, prezzo, custo, preço, prijs, kostnad, koszt,
      cena, стоимость, цена, コスト, 费用, 費用, 비용`,
  },
  colour: {
    sure: `colour, color, border color, border colour, background color, background colour, bg color, frame color, farbe,
      couleur, colore, cor, kleur, färg, kolor, barva, цвет, 色, 颜色, 顏色`,
  },
  kind: {
    sure: `category, subtype, subtypes, sub kind, types, traits, kategorie, untertyp, catégorie, sous-type, categoría, subtipo,
      sottotipo, categorie, kategori, kategoria, podtyp, категория, подтип, カテゴリ, 类别, 類別`,
  },
  /** A number that is known to be the game's, and so is not the count. */
  stat: {
    sure: `attack, atk, defence, defense, def, health, hp, life, power, toughness, strength, speed, damage, dmg, armour, armor,
      range, move, movement, level, lvl, tier, rank, value, points, vp, victory points, score, gold, coins, mana, energy,
      initiative, age, year, era, difficulty, players, angriff, verteidigung, leben, stärke, punkte, siegpunkte, wert,
      stufe, attaque, défense, vie, force, valeur, niveau, ataque, defensa, vida, fuerza, puntos, valor, nivel, attacco,
      difesa, forza, punti, valore, livello, defesa, pontos, atak, obrona, siła, punkty, poziom, атака, защита, здоровье,
      сила, очки, уровень, 攻撃力, 防御力, 体力, レベル, 攻击, 防御, 生命, 等级`,
  },
  /** Such a column is bookkeeping if no two cards have the same value. */
  serial: {
    sure: `card number, card no, card #, card nr, code, key, ref, serial, index, idx, position, pos, order, sort, sort order, row,
      lp, nummer, lfd nr, ordre, código, codice, номер, №, 番号, 编号, 編號, 序号`,
  },
  /** These also count as the last word of a longer heading. */
  bookkeeping: {
    sure: `id, ids, uuid, guid, slug, sku, url, urls, uri, href, file, filename, path, template, layout, font, font size, text color, text colour, font color, json,
      version, revision, timestamp, created, updated, modified, created at, updated at, created by, updated by, todo, hue,
      illustrator, licence, license, copyright, datei, dateiname, vorlage, fichier, gabarit, illustrateur,
      archivo, plantilla, ilustrador, arquivo, plik, szablon, файл, шаблон`,
  },
  /** These are bookkeeping too, unless the cards have no other words. */
  remark: {
    sure: `notes, note, comments, comment, remarks, memo, changelog, artist, notiz, notizen, anmerkung, anmerkungen, bemerkung,
      bemerkungen, kommentar, remarque, remarques, commentaire, commentaires, notas, comentario, comentarios, commento,
      observações, opmerking, opmerkingen, uwagi, notatki, poznámka, примечание, заметки, комментарий, 備考, メモ, 备注, 備註`,
  },
} as const satisfies Record<string, Partial<Record<Certainty, string>>>;

export type Role = keyof typeof VOCABULARY;

/** The headings for a back that may name its design instead of giving its words. */
export const NAMES_BACKS = /back|verso|r.ck|dos|рубашка/i;

/** Words that add nothing to a heading, as in `Nom de la carte`. */
const FILLERS =
  'card, cards, the, of, karte, der, de, du, la, carte, carta, del, della, di, da, kaart, van, karty, карты';
const COUNT_FILLERS = `in, per, deck, total, to, print, im, pro, karten, dans, le, cartes, en, el, mazo, cartas, nel, mazzo, no,
  baralho, w, talii, kart, в, колоде, карт`;
const JOINED_FILLER = /^(card|karten|kaart|kort|カートの?|卡牌|卡片)(?=.)/;

/** The words of a heading, in lower case and without accents. `backText` is two words. */
export const headingWords = (heading: string) =>
  heading
    .slice(0, 200)
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[łøıß]/g, (letter) => ({ ł: 'l', ø: 'o', ı: 'i', ß: 'ss' })[letter] ?? letter)
    .match(/[\p{L}\p{N}]+|#/gu) ?? [];

interface Meaning {
  readonly role: Role;
  readonly certainty: Certainty;
}

const listOf = (words: string) => words.split(/,\s+/);
const keyOf = (phrase: string) => (/^[a-z]{1,200}$/.test(phrase) ? phrase : headingWords(phrase).join(''));

/** The headings that stand for a field whatever is below them, in order of choice. */
export const usualHeadings = (role: Role): string[] => {
  const words: Partial<Record<Certainty, string>> = VOCABULARY[role];
  return words.always ? listOf(words.always) : [];
};

let index: ReturnType<typeof indexed> | undefined;

function indexed() {
  const meanings = new Map<string, Meaning[]>();
  for (const [role, lists] of Object.entries(VOCABULARY))
    for (const [certainty, words] of Object.entries(lists))
      for (const key of listOf(words).map(keyOf))
        meanings.set(key, [...(meanings.get(key) ?? []), { role, certainty } as Meaning]);
  const setOf = (words: string) => new Set(listOf(words).map(keyOf));
  return { meanings, fillers: setOf(FILLERS), countFillers: setOf(COUNT_FILLERS) };
}

/** All that a heading can mean: `Nombre` is a name in Spanish and a count in French. */
export const meaningsOf = remembering((heading): readonly Meaning[] => {
  index ??= indexed();
  const { meanings, fillers, countFillers } = index;
  const words = headingWords(heading.replace(/(?<=\S)\s*[([（].*/s, '')).filter((word) => !fillers.has(word));
  const bare = words.join('');
  const counting = words.filter((word) => !countFillers.has(word)).join('');
  return (
    meanings.get(keyOf(heading)) ??
    meanings.get(bare) ??
    meanings.get(bare.replace(JOINED_FILLER, '')) ??
    // The `#` of a heading row that is written as a comment.
    meanings.get(bare.replace(/^#/, '')) ??
    meanings.get(counting)?.filter(({ role }) => role === 'count') ??
    // As in `Effect / Description`.
    (words.length === 2 ? meanings.get(words[0] ?? '') : undefined)?.filter(
      ({ role, certainty }) =>
        certainty !== 'maybe' && meanings.get(words[1] ?? '')?.some((other) => other.role === role),
    ) ??
    []
  );
});

export const certaintyOf = (heading: string, role: Role): Certainty | undefined =>
  meaningsOf(heading).find((meaning) => meaning.role === role)?.certainty;

export const mayMean = (heading: string, role: Role) => certaintyOf(heading, role) !== undefined;

export const surelyMeans = (heading: string, role: Role) => (certaintyOf(heading, role) ?? 'maybe') !== 'maybe';

/** Whether a heading ends in such a word, as `Spell Name` does. */
export function endsAs(heading: string, role: Role): boolean {
  const last = headingWords(heading)
    .at(-1)
    ?.replace(/^.*[^a-z](?=(id|url)$)/, '');
  return [heading, last ?? ''].some((each) => surelyMeans(each, role));
}

/** A heading such as `No` may number the cards just as well as count them. */
export const isNumberingWord = (heading: string) => /^(number|num|no|nr|n|#|numero)$/.test(keyOf(heading));

/** Makes `Hit Points`, `hit_points` and `hitPoints` alike. */
export const loosely = (name: string) =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_\u200b-]/g, '');

const MAIN_ROLES: readonly Role[] = ['name', 'count', 'text', 'type', 'flavor', 'art', 'front', 'back'];
const OTHER_FIELDS = ['id', 'category', 'template', 'assumed', 'allow'];

/** Whether a heading names a built-in field, in any language. */
export const isUsualName = (heading: string) =>
  OTHER_FIELDS.includes(loosely(heading)) ||
  (heading.length <= 40 &&
    meaningsOf(heading).some(({ role, certainty }) => MAIN_ROLES.includes(role) && certainty !== 'maybe'));

/** Whether a heading names one of the game's own numbers. */
export const isGameValue = (heading: string) => mayMean(heading, 'stat') || mayMean(heading, 'cost');
