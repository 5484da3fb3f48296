import { useThree } from '@react-three/fiber'
import { useEffect, useLayoutEffect, useState } from 'react'
import { Vector3, type Box3, type PerspectiveCamera } from 'three'
import { OrbitControls } from 'three/addons/controls/OrbitControls.js'

const MARGIN = 1.2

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

/** Frames a box whenever it changes, from wherever the user has turned the view. Arrow keys move it too. */
export function Orbit({ around }: { around: Box3 }): null {
  const camera = useThree((state) => state.camera) as PerspectiveCamera
  const canvas = useThree((state) => state.gl.domElement)
  const invalidate = useThree((state) => state.invalidate)
  const aspect = useThree(({ size }) => size.width / size.height)
  const [controls] = useState(() => new OrbitControls(camera))

  useEffect(() => {
    const redraw = (): void => invalidate()
    canvas.tabIndex = 0
    canvas.ariaLabel = 'The model. Arrow keys move the view, and with Shift they turn it.'
    controls.keyRotateSpeed = 20
    controls.connect(canvas)
    controls.listenToKeyEvents(canvas)
    controls.addEventListener('change', redraw)
    return () => {
      controls.removeEventListener('change', redraw)
      controls.disconnect()
    }
  }, [controls, canvas, invalidate])

  useLayoutEffect(() => {
    const backwards = camera.position.clone().sub(controls.target).normalize()
    camera.lookAt(controls.target)
    camera.aspect = aspect
    const distance = distanceToFit(around, camera)
    camera.position.copy(around.getCenter(controls.target)).addScaledVector(backwards, distance)
    camera.near = distance / 50
    camera.far = distance * 100
    camera.updateProjectionMatrix()
    controls.update()
    invalidate()
  }, [controls, camera, around, aspect, invalidate])
  return null
}
