// Writes the JSON Schemas with which an editor completes and checks cards.yaml, rules.yaml and locales/LANG.yaml.
import { writeFileSync } from 'node:fs';
import { jsonSchemas } from './json-schemas.ts';

for (const [name, schema] of Object.entries(jsonSchemas()))
  writeFileSync(`schemas/${name}`, `${JSON.stringify(schema, null, 2)}\n`);
