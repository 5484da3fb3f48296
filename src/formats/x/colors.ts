/** Direct3D 9 shows a colour's numbers as they are, which makes them sRGB. */
export function toLinear(component: number): number {
  const value = Math.min(Math.max(component, 0), 1)
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4
}
