export { accumulate, addResting } from './accumulate'
export { addDifference, blend, resolve } from './blend'
export { bounds, localMatrices, modelMatrices, palette } from './matrices'
export { morph, skin } from './vertices'
