import type { Track } from '../../core/track'

/** A track's weight in the last frame, after fades, transitions and its layer's weight. */
export const weightOf = ({ controller, layer }: Track): number => controller.influence * layer.influence
