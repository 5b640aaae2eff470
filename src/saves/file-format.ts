// Saves and replays share one envelope:
//
//   bytes 0-3    "4STS" for a save, "4STR" for a replay
//   bytes 4-7    the format's version      ┐
//   bytes 8-11   the length of the body    │ unsigned, little-endian
//   bytes 12-15  the CRC-32 of the body    ┘
//   the rest     the body, as MessagePack
import { decode, encode } from "@msgpack/msgpack";
import crc32 from "crc-32";
import { MAX_WRAPPED_DEPTH } from "../data/plain.ts";
import { checkBytes } from "../world/define/checks.ts";
import { checkSizes } from "./check-sizes.ts";
import { pack, unpack } from "./packing.ts";

/** Format 2 added references, and the forms in packing.ts that begin an array. */
const FORMAT_VERSION = 2;
/** The largest save or replay. */
const MAX_FILE_BYTES = 512 * 1024 * 1024;

const HEADER_BYTES = 16;
const MAGIC = { save: "4STS", replay: "4STR" };
type FileType = keyof typeof MAGIC;

function checkSize(type: FileType, bytes: number): void {
  if (bytes > MAX_FILE_BYTES)
    throw new RangeError(`The ${type} has ${bytes} bytes, and the limit is ${MAX_FILE_BYTES}.`);
}

export function writeFile(type: FileType, content: object): Uint8Array<ArrayBuffer> {
  const { packed, bytes: likelyBytes } = pack(content);
  const body = encode(packed, {
    maxDepth: MAX_WRAPPED_DEPTH + 4,
    // It spares the encoder from growing its buffer again and again.
    initialBufferSize: Math.min(likelyBytes + 4096, MAX_FILE_BYTES),
  });
  checkSize(type, HEADER_BYTES + body.length);
  const bytes = new Uint8Array(HEADER_BYTES + body.length);
  const header = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode(MAGIC[type]));
  header.setUint32(4, FORMAT_VERSION, true);
  header.setUint32(8, body.length, true);
  header.setInt32(12, crc32.buf(body), true);
  bytes.set(body, HEADER_BYTES);
  return bytes;
}

/** Checks the envelope, and returns the content. */
export function readFile(type: FileType, given: unknown): unknown {
  const bytes = checkBytes(given);
  checkSize(type, bytes.length);
  if (bytes.length === 0) throw new Error(`The ${type} is empty.`);
  const magic = String.fromCharCode(...bytes.subarray(0, 4));
  if (magic === MAGIC.replay && type === "save")
    throw new Error("This is a replay, not a save. Open it with playReplay.");
  if (magic === MAGIC.save && type === "replay") throw new Error("This is a save, not a replay. Open it with load.");
  if (!MAGIC[type].startsWith(magic)) throw new Error(`This is not a Fourstroke ${type}.`);
  if (bytes.length < HEADER_BYTES) throw new Error(`The ${type} is truncated: it has only ${bytes.length} bytes.`);

  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const version = header.getUint32(4, true);
  const length = HEADER_BYTES + header.getUint32(8, true);
  const body = bytes.subarray(HEADER_BYTES);
  if (version < 1 || version > FORMAT_VERSION) {
    throw new Error(
      `The ${type} has format ${version}, and this Fourstroke reads 1 to ${FORMAT_VERSION}. It is newer, or corrupt.`,
    );
  }
  if (bytes.length < length) throw new Error(`The ${type} is truncated: it has ${bytes.length} of ${length} bytes.`);
  if (bytes.length > length || crc32.buf(body) !== header.getInt32(12, true)) {
    throw new Error(`The ${type} is corrupt: its checksum does not match. Store it as bytes, not as text.`);
  }
  try {
    checkSizes(body);
    // Format 1 did not escape text that begins with U+FEFF, which the decoder would drop.
    return unpack(decode(body, { rawStrings: version === 1 }));
  } catch (cause) {
    throw new Error(`The ${type} is corrupt: its content cannot be decoded.`, { cause });
  }
}
