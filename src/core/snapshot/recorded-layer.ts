import type { Layer } from '../blending/layer'
import type { WeightRecord } from './format'
import { readWeight, WEIGHT_FIELDS, writeWeight, type Recorded } from './records'
import { fields } from './shapes'

export const recordedLayer = (layer: Layer): Recorded<WeightRecord> => ({
  kind: 'layer',
  subject: layer,
  check: fields({}, WEIGHT_FIELDS),
  read: (instant) => readWeight(layer.fader, instant),
  write: (record, instant) => writeWeight(layer.fader, record, instant),
  resume() {
    for (const animator of layer.dependents) animator.isEdited = true
  },
})
