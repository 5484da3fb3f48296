import type { RangedGaze } from '../../core/constraints/gaze-ranges'

/** For each character whose file says how its eyes move. A look finds them here, with no need of the rest of VRM. */
export const gazes = /* @__PURE__ */ new WeakMap<object, RangedGaze>()
