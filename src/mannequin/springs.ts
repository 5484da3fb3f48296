import type { SpringOptions } from '../core/springs/spring-options'
import type { MannequinBone } from './skeleton'

const CORD = { stiffness: 0.6, dragForce: 0.12, gravityPower: 0.1, hitRadius: 0.005 }

/** What `<SpringBones>` swings on the mannequin. The cords lie against the chest. */
export const SPRINGS: SpringOptions<MannequinBone> = {
  chains: [
    { joints: ['Bobble', 'Bobble_End'], stiffness: 1.5, dragForce: 0.12, colliders: [] },
    { joints: ['LeftCord1', 'LeftCord2', 'LeftCord_End'], ...CORD },
    { joints: ['RightCord1', 'RightCord2', 'RightCord_End'], ...CORD },
  ],
  // A sphere far larger than the chest, whose surface slopes as the chest does.
  colliders: [{ bone: 'Spine2', offset: [0, -0.115, -0.347], radius: 0.497 }],
}
