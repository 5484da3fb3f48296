import { Vec } from './vec'

/** What a limb is asked to do, in model space. */
export class Goal {
  readonly target = new Vec()
  /** Where the elbow or knee points, if `hasPole`. */
  readonly pole = new Vec()
  hasPole = false
}
