import { groupOf, triangle } from './scenes'

export { OCULUS as VISEMES } from '../core/face/faces'

export const ARKIT = ['eyeBlinkLeft', 'eyeBlinkRight', 'mouthSmileLeft', 'mouthSmileRight']

export const faceWith = (names) =>
  groupOf('head', triangle('face', Object.fromEntries(names.map((name) => [name, [1, 0, 0]]))))
