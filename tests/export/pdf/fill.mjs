// Fills in a form as Firefox does: node fill.mjs PDFJS < {"source": FILE, "target": FILE, "values": {NAME: VALUE}}
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { getDocument } = await import(pathToFileURL(process.argv[2]));
const { source, target, values } = JSON.parse(readFileSync(0, "utf8"));
const document = await getDocument({ data: new Uint8Array(readFileSync(source)), verbosity: 0 }).promise;
const fields = await document.getFieldObjects();
for (const [name, value] of Object.entries(values)) {
  document.annotationStorage.setValue(fields[name][0].id, { value });
}
writeFileSync(target, await document.saveDocument());
