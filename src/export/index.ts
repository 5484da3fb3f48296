export { exportGLB, type ExportOptions } from './export-glb'
export { record, type RecordOptions } from './record'
export { Recorder, type RecorderOptions } from './recorder'
