/** Gives component `c` of the element that starts at byte `at`. */
type Decode = (view: DataView, at: number, c: number, little: boolean) => number

interface VertexType {
  components: number
  bytes: number
  decode: Decode
}

function half(bits: number): number {
  const exponent = (bits >> 10) & 31
  const size = exponent === 0 ? (bits & 1023) * 2 ** -24 : (1024 + (bits & 1023)) * 2 ** (exponent - 25)
  return exponent === 31 ? NaN : bits & 0x8000 ? -size : size
}

const float: Decode = (view, at, c, little) => view.getFloat32(at + 4 * c, little)
const double: Decode = (view, at, c, little) => view.getFloat64(at + 8 * c, little)
const float16: Decode = (view, at, c, little) => half(view.getUint16(at + 2 * c, little))
const int: Decode = (view, at, c, little) => view.getInt32(at + 4 * c, little)
const uint: Decode = (view, at, c, little) => view.getUint32(at + 4 * c, little)
const short: Decode = (view, at, c, little) => view.getInt16(at + 2 * c, little)
const ushort: Decode = (view, at, c, little) => view.getUint16(at + 2 * c, little)
const byte: Decode = (view, at, c) => view.getInt8(at + c)
const ubyte: Decode = (view, at, c) => view.getUint8(at + c)
const tenBits: Decode = (view, at, c, little) => (view.getInt32(at, little) << (22 - 10 * c)) >> 22

const normalized =
  (decode: Decode, largest: number): Decode =>
  (view, at, c, little) =>
    Math.max(-1, decode(view, at, c, little) / largest)

/** A colour in one 32-bit word, given where red, green, blue and alpha lie in it. */
const packed =
  (...shifts: number[]): Decode =>
  (view, at, c, little) =>
    ((view.getUint32(at, little) >>> shifts[c]) & 255) / 255

/** Ogre's `VertexElementType`, by its number in a file. */
export function vertexType(id: number): VertexType | undefined {
  const type = (components: number, size: number, decode: Decode): VertexType => {
    return { components, bytes: components * size, decode }
  }
  const oneToFour = (size: number, decode: Decode): VertexType[] => {
    return [1, 2, 3, 4].map((components) => type(components, size, decode))
  }
  const argb = type(4, 1, packed(16, 8, 0, 24))
  return [
    ...oneToFour(4, float),
    argb,
    ...oneToFour(2, short),
    type(4, 1, ubyte),
    argb,
    type(4, 1, packed(0, 8, 16, 24)),
    ...oneToFour(8, double),
    ...oneToFour(2, ushort),
    ...oneToFour(4, int),
    ...oneToFour(4, uint),
    type(4, 1, byte),
    type(4, 1, normalized(byte, 127)),
    type(4, 1, normalized(ubyte, 255)),
    type(2, 2, normalized(short, 32767)),
    type(4, 2, normalized(short, 32767)),
    type(2, 2, normalized(ushort, 65535)),
    type(4, 2, normalized(ushort, 65535)),
    { components: 3, bytes: 4, decode: normalized(tenBits, 511) },
    ...oneToFour(2, float16),
  ][id]
}
