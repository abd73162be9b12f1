import { crc32, deflateRawSync } from "node:zlib";

const INVERSE = {
  form_of: "has_form",
  has_part: "part_of",
  tradename_of: "has_tradename",
  has_ingredient: "ingredient_of",
  consists_of: "constitutes",
  contains: "contained_in",
};

/** The two tables for concepts written as `[code, type, name, { relation: [codes] }]`, with their usual noise. */
export function tables(concepts) {
  const atom = (code, source, type, name) =>
    `${code}|ENG||||||1|1|${code}||${source}|${type}|${code}|${name}||N|4096|\n`;
  const link = (first, second, relation, source = "RXNORM") =>
    `${first}||CUI|RO|${second}||CUI|${relation}|1||${source}|||||4096|\n`;
  const names = concepts.map(
    ([code, type, name]) =>
      atom(code, "MTHSPL", "SU", "LABEL") +
      atom(code, "RXNORM", type, name) +
      atom(code, "RXNORM", "TMSY", "tallMAN"),
  );
  const links = concepts.flatMap(([code, , , relations = {}]) =>
    Object.entries(relations).flatMap(([relation, parts]) =>
      parts.map(
        (part) =>
          link(part, code, relation) +
          link(code, part, INVERSE[relation]) +
          link(concepts[0][0], code, relation, "MTHSPL"),
      ),
    ),
  );
  return { "rrf/RXNCONSO.RRF": names.join(""), "rrf/RXNREL.RRF": links.join("") };
}

export function zip(files): Buffer {
  const u16 = (value) => Buffer.from(Uint16Array.of(value).buffer);
  const u32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
  let [body, index] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [path, text] of Object.entries(files)) {
    const [name, data, packed] = [Buffer.from(path), Buffer.from(text), deflateRawSync(text)];
    const sizes = [u32(crc32(data)), u32(packed.length), u32(data.length), u16(name.length), u16(0)];
    const header = Buffer.concat([u16(20), u16(0), u16(8), u32(0), ...sizes]);
    index = Buffer.concat([
      index,
      u32(0x02014b50),
      u16(20),
      header,
      Buffer.alloc(10),
      u32(body.length),
      name,
    ]);
    body = Buffer.concat([body, u32(0x04034b50), header, name, packed]);
  }
  const count = u16(Object.keys(files).length);
  return Buffer.concat([
    body,
    index,
    u32(0x06054b50),
    u32(0),
    count,
    count,
    u32(index.length),
    u32(body.length),
    u16(0),
  ]);
}
