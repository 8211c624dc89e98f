import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { jsonSchemas } from '../../scripts/json-schemas.ts';
import { BUILT_IN_FIELDS } from '../../src/engine/model/game.ts';
import { diagnosticsOf, memoryDeck, ROOT } from '../support/deck.ts';
import { readText } from '../support/host.ts';

const read = (path) => readText(join(ROOT, path));
const schemaOf = (name) => JSON.parse(read(`schemas/${name}.schema.json`));
const ajv = new Ajv({ allowUnionTypes: true });
const validators = { cards: ajv.compile(schemaOf('cards')), rules: ajv.compile(schemaOf('rules')) };
const errorsIn = (name, text) => (validators[name](parse(text, { merge: true })) ? [] : validators[name].errors);

it.each(['cards', 'rules'])('the schema of %s is as "npm run schemas" writes it, and fits the expansion', (name) => {
  expect(schemaOf(name)).toEqual(jsonSchemas()[`${name}.schema.json`]);
  expect(errorsIn(name, read(`${name}.yaml`))).toEqual([]);
});

it('describes every built-in field of a card', () => {
  const fields = Object.entries(schemaOf('cards').anyOf[1].items.properties);
  const described = fields.filter(([, { description }]) => description).map(([name]) => name);
  expect(described.sort()).toEqual([...BUILT_IN_FIELDS, 'each'].sort());
});

it('accepts the short forms that the readers accept', async () => {
  const cards = `format: "1"\ntitle: 1066\nsize:\nrules: rules.yaml\ncards:
  - { name: 7, type: coin, count: x2, assumed: all, worth: 1 }`;
  const rules = `vocabulary: { suits: [1, 2], ranks: { ace: 1, king: } }
types: { blank: , coin: { category: money, fields: { worth: { options: 1 }, size: { min: "+1" }, note: text } } }
setup: { cards: 7 }
checks: [{ each: coin, assert: true }]`;
  expect(await diagnosticsOf(memoryDeck({ 'cards.yaml': cards, 'rules.yaml': rules }))).toEqual([]);
  expect([...errorsIn('cards', cards), ...errorsIn('rules', rules)]).toEqual([]);
  for (const text of ['cards: cards.csv', '- name: Mill']) expect(errorsIn('cards', text)).toEqual([]);
});

it.each([
  ['cards', 'titel: Mills'],
  ['cards', 'print: { backs: duplex }'],
  ['cards', 'cards: [{ name: Mill, count: many }]'],
  ['rules', 'types: { mill: { fields: { cost: { of: { requierd: true } } } } }'],
  ['rules', 'fields: { cost: integr }'],
  ['rules', 'checks: [{ each: card }]'],
])('refuses %s with %s', (name, text) => {
  expect(errorsIn(name, text)).not.toEqual([]);
});
