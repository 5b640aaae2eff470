// A MessagePack decoder makes room for an array as soon as it reads its length. Arrays that each claim to be long, one
// inside the other, would let a small file ask for gigabytes. So the lengths are added up before anything is decoded.

/** For each type from 0xc0 on, the bytes of its length. */
const LENGTH_BYTES = [0, 0, 0, 0, 1, 2, 4, 1, 2, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 2, 4, 2, 4];
/** For each type from 0xc0 on, the bytes that follow it whatever its length. */
const FIXED_BYTES = [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8, 2, 3, 5, 9, 17, 0, 0, 0, 0, 0, 0, 0];

/** Throws if MessagePack bytes announce more values than they have room for. */
export function checkSizes(body: Uint8Array): void {
  let at = 0;
  for (let awaited = 1; awaited > 0; awaited--) {
    if (awaited > body.length - at) throw new RangeError("It announces more values than it has bytes.");
    const type = body[at++];
    if (type < 0x80 || type >= 0xe0) continue;
    if (type < 0x90) awaited += 2 * (type - 0x80);
    else if (type < 0xa0) awaited += type - 0x90;
    else if (type < 0xc0) at += type - 0xa0;
    else {
      let length = 0;
      for (let i = 0; i < LENGTH_BYTES[type - 0xc0]; i++) length = 256 * length + (body[at++] ?? 0);
      if (type < 0xdc) at += length + FIXED_BYTES[type - 0xc0];
      else awaited += type < 0xde ? length : 2 * length;
    }
  }
}
