import { GROUPS, type Expression } from './expression'

/** How much one expression shows. */
export class ExpressionWeight {
  readonly expression: Expression
  /** Which of {@link GROUPS} it is in, or -1. */
  readonly group: number
  weight = NaN

  constructor(expression: Expression) {
    this.expression = expression
    this.group = GROUPS.findIndex((names) => names.some((name) => expression.names.includes(name)))
  }

  /** Clamps the weight, and makes it binary if the expression is. */
  limit(): void {
    const weight = Math.min(1, Math.max(0, this.weight))
    this.weight = this.expression.isBinary ? Number(weight > 0.5) : weight
  }
}

/** How much of each group the overrides leave. */
const shares = /* @__PURE__ */ new Float64Array(GROUPS.length)

/** Turns what the tracks of a face's expressions add up to into what shows, by VRM's rules. */
export function applyRules(entries: readonly ExpressionWeight[]): void {
  shares[0] = shares[1] = shares[2] = 1
  for (let i = 0; i < entries.length; i++) {
    entries[i].limit()
    const { expression, weight } = entries[i]
    for (let g = 0; g < GROUPS.length && weight > 0; g++)
      if (expression.overrides[g] !== 'none') shares[g] -= expression.overrides[g] === 'block' ? 1 : weight
  }
  for (let i = 0; i < entries.length; i++) {
    const { expression, group } = entries[i]
    // A binary expression can't show in part, so any override puts it out.
    if (group >= 0 && shares[group] < 1)
      entries[i].weight *= expression.isBinary ? 0 : Math.max(0, shares[group])
  }
}
