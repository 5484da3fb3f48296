/** One component of an sRGB colour, clamped to 0..1, in linear light. */
export function toLinear(component: number): number {
  const value = Math.min(Math.max(component, 0), 1)
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4
}
