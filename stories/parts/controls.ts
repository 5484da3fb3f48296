/** A slider among a story's controls. */
export const slider = (min: number, max: number, step = 0.01) =>
  ({ control: { type: 'range', min, max, step } }) as const

/** A row of choices among a story's controls. */
export const choice = <T>(...options: T[]) => ({ control: 'inline-radio', options }) as const
