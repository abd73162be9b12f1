const pad = (bytes) => Buffer.concat([bytes, Buffer.alloc((80 - (bytes.length % 80)) % 80, " ")]);
const record = (text) => Buffer.from(text.padEnd(80));
const header = (kind, tail = "") =>
  record(`HEADER RECORD*******${kind.padEnd(8)}HEADER RECORD!!!!!!!${tail.padEnd(30, "0")}`);

function ibmFloat(value) {
  const bytes = Buffer.alloc(8);
  if (Number.isNaN(value)) bytes.write(".");
  if (!value) return bytes;
  let exponent = 64;
  let fraction = Math.abs(value);
  for (; fraction >= 1; exponent++) fraction /= 16;
  for (; fraction < 1 / 16; exponent--) fraction *= 16;
  bytes.writeBigUInt64BE(BigInt(fraction * 2 ** 56));
  bytes[0] = exponent + (value < 0 ? 128 : 0);
  return bytes;
}

/** A SAS transport file of records that share their keys. */
export function xptFile(records) {
  const names = Object.keys(records[0]);
  let offset = 0;
  const descriptors = names.map((name) => {
    const isText = typeof records[0][name] === "string";
    const bytes = Buffer.alloc(140);
    bytes.writeUInt16BE(isText ? 2 : 1, 0);
    bytes.writeUInt16BE(isText ? 60 : 8, 4);
    bytes.write(name.padEnd(8), 8);
    bytes.writeUInt32BE(offset, 84);
    offset += isText ? 60 : 8;
    return bytes;
  });
  const cells = records
    .flatMap((row) => names.map((name) => row[name]))
    .map((cell) => (typeof cell === "string" ? Buffer.from(cell.padEnd(60)) : ibmFloat(cell)));
  return Buffer.concat([
    ...[header("LIBRARY"), record("SAS"), record("")],
    ...[header("MEMBER", "000000000000000001600000000140"), header("DSCRPTR"), record("SAS"), record("")],
    header("NAMESTR", String(names.length).padStart(10, "0")),
    pad(Buffer.concat(descriptors)),
    header("OBS"),
    pad(Buffer.concat(cells)),
  ]);
}
