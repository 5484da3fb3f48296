import type { SpringOptions } from '../core/springs/spring-options'
import type { MannequinBone } from './skeleton'

const CORD = { stiffness: 0.5, dragForce: 0.2, gravityPower: 0.2, hitRadius: 0.005 }

/** What `<SpringBones>` swings on the mannequin. The cords lie against the chest. */
export const SPRINGS: SpringOptions<MannequinBone> = {
  chains: [
    { joints: ['Bobble', 'Bobble_End'], stiffness: 1.3, dragForce: 0.15, colliders: [] },
    { joints: ['LeftCord1', 'LeftCord2', 'LeftCord_End'], ...CORD },
    { joints: ['RightCord1', 'RightCord2', 'RightCord_End'], ...CORD },
  ],
  colliders: [{ bone: 'Spine2', offset: [-0.07, -0.01, -0.03], tail: [0.07, -0.01, -0.03], radius: 0.161 }],
}
