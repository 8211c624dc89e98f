const words = (text: string) => text.trim().split(/\s+/);

/** Properties that pass from a group down to what it holds. */
export const INHERITED: ReadonlySet<string> = new Set(
  words(`fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-linecap stroke-linejoin stroke-miterlimit
    stroke-dasharray stroke-dashoffset clip-rule color visibility paint-order direction font-family font-size min-size
    font-weight font-style font-variant font-feature-settings letter-spacing text-transform text-anchor dominant-baseline
    line-height paragraph-gap hyphenate font-kerning xml:space white-space`),
);

/** What any element may have. */
export const COMMON_ATTRIBUTES: ReadonlySet<string> = new Set([
  ...INHERITED,
  ...words('id class style transform clip-path opacity display role part grow align xmlns version lang overflow'),
  // These steer a screen's rendering, and mean nothing in print.
  ...words(
    'baseProfile enable-background isolation shape-rendering text-rendering image-rendering color-interpolation',
  ),
]);

/** What drawing programs put in `style` though it changes nothing there, or nothing that they have not laid out already. */
export const EDITOR_PROPERTIES: ReadonlySet<string> = new Set(
  words(`stop-color stop-opacity solid-color solid-opacity flood-color flood-opacity lighting-color color-rendering
    color-interpolation-filters text-align text-orientation text-decoration-style text-decoration-color
    inline-size shape-inside shape-padding shape-margin block-progression unicode-bidi`),
);

/** Properties that would change the picture but are not drawn, each with the value that changes nothing. */
export const UNSUPPORTED: ReadonlyMap<string, string> = new Map([
  ...words(`filter mask marker marker-start marker-mid marker-end vector-effect text-decoration text-decoration-line
    text-shadow font-size-adjust`).map((name) => [name, 'none'] as const),
  ...words(`mix-blend-mode word-spacing font-stretch font-variation-settings font-variant-caps font-variant-numeric
    font-variant-ligatures font-variant-position font-variant-alternates font-variant-east-asian`).map(
    (name) => [name, 'normal'] as const,
  ),
  ['font', ''],
  ['fr', '0'],
  ['text-indent', '0'],
  ['alignment-baseline', 'auto'],
  ['writing-mode', 'horizontal-tb'],
  ['baseline-shift', 'baseline'],
  ['transform-origin', '0 0'],
  ['transform-box', 'view-box'],
  ['spreadMethod', 'pad'],
  ['textLength', ''],
  ['pathLength', ''],
  ['rotate', '0'],
]);

/** CSS's names for type sizes, each a fifth larger than the last, with `medium` at a drawing's usual 12 pixels. */
export const NAMED_SIZES: ReadonlyMap<string, string> = new Map([
  ...words('xx-small x-small small medium large x-large xx-large').map(
    (name, index) => [name, `${12 * 1.2 ** (index - 3)}`] as const,
  ),
  ['smaller', `${100 / 1.2}%`],
  ['larger', '120%'],
]);

export const BOX_ATTRIBUTES = ['x', 'y', 'width', 'height'];

/** The pixels to an inch of a drawing that is not a template. */
export const CSS_DPI = 96;
