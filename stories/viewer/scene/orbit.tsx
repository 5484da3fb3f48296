import { useThree } from '@react-three/fiber'
import { useEffect, useImperativeHandle, useLayoutEffect, useMemo, useState, type Ref } from 'react'
import { Vector3, type Box3, type PerspectiveCamera } from 'three'
import { OrbitControls } from 'three/addons/controls/OrbitControls.js'
import { BEARING } from '../framing/orientation'

const MARGIN = 1.2
const ZOOM_STEP = 0.8
/** From the model to the camera, at first: in front, a little to one side and above. */
const FRONT = new Vector3().setFromSphericalCoords(1, 1.36, BEARING)

export interface OrbitHandle {
  zoomIn(): void
  zoomOut(): void
  /** Frames the box from the front again. */
  reset(): void
}

const KEYS = new Map<string, keyof OrbitHandle>([
  ['+', 'zoomIn'],
  ['=', 'zoomIn'],
  ['-', 'zoomOut'],
  ['_', 'zoomOut'],
  ['0', 'reset'],
])

/** How far from the box's centre the camera must be, as it is turned now, to see all eight corners. */
function distanceToFit(box: Box3, camera: PerspectiveCamera): number {
  const half = box.getSize(new Vector3()).multiplyScalar(0.5)
  const toCamera = camera.quaternion.clone().invert()
  const slope = Math.tan((camera.fov * Math.PI) / 360) / MARGIN
  let distance = 0
  for (let corner = 0; corner < 8; corner++) {
    const signs = new Vector3(...[1, 2, 4].map((bit) => (corner & bit ? 1 : -1)))
    const { x, y, z } = signs.multiply(half).applyQuaternion(toCamera)
    distance = Math.max(distance, z + Math.max(Math.abs(x) / camera.aspect, Math.abs(y)) / slope)
  }
  return distance || 4
}

function frame(controls: OrbitControls, box: Box3, direction: Vector3): void {
  const camera = controls.object as PerspectiveCamera
  camera.position.copy(box.getCenter(controls.target)).add(direction)
  camera.lookAt(controls.target)
  const distance = distanceToFit(box, camera)
  camera.position.copy(controls.target).addScaledVector(direction, distance)
  camera.near = distance / 50
  camera.far = distance * 100
  camera.updateProjectionMatrix()
  // Past these the model would be clipped away.
  controls.minDistance = camera.near * 2
  controls.maxDistance = camera.far / 4
  controls.update()
}

interface OrbitProps {
  around: Box3
  /** The view starts from the front whenever this changes. */
  subject: unknown
  ref: Ref<OrbitHandle>
}

/** Frames a box whenever it changes, from wherever the user has turned the view. Keys move it too. */
export function Orbit({ around, subject, ref }: OrbitProps): null {
  const camera = useThree((state) => state.camera) as PerspectiveCamera
  const canvas = useThree((state) => state.gl.domElement)
  const invalidate = useThree((state) => state.invalidate)
  const aspect = useThree(({ size }) => size.width / size.height)
  const [controls] = useState(() => new OrbitControls(camera))
  const handle = useMemo<OrbitHandle>(
    () => ({
      zoomIn: () => controls.dollyIn(ZOOM_STEP),
      zoomOut: () => controls.dollyOut(ZOOM_STEP),
      reset: () => frame(controls, around, FRONT),
    }),
    [controls, around],
  )
  useImperativeHandle(ref, () => handle, [handle])

  useEffect(() => {
    const redraw = (): void => invalidate()
    canvas.tabIndex = 0
    canvas.ariaLabel =
      'The model. Arrow keys move the view, and with Shift they turn it. Plus and minus zoom, and 0 resets.'
    controls.keyRotateSpeed = 20
    controls.connect(canvas)
    controls.listenToKeyEvents(canvas)
    controls.addEventListener('change', redraw)
    return () => {
      controls.removeEventListener('change', redraw)
      controls.disconnect()
    }
  }, [controls, canvas, invalidate])

  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const action = KEYS.get(event.key)
      // With Ctrl, these keys zoom the page.
      if (!action || event.ctrlKey || event.metaKey) return
      event.preventDefault()
      handle[action]()
    }
    canvas.addEventListener('keydown', onKeyDown)
    return () => canvas.removeEventListener('keydown', onKeyDown)
  }, [canvas, handle])

  useLayoutEffect(() => void camera.position.copy(controls.target).add(FRONT), [controls, camera, subject])

  useLayoutEffect(() => {
    camera.aspect = aspect
    frame(controls, around, camera.position.clone().sub(controls.target).normalize())
    invalidate()
  }, [controls, camera, around, subject, aspect, invalidate])
  return null
}
