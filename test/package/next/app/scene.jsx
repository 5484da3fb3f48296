'use client'

import { Canvas } from '@react-three/fiber'
import { Skeleton, useModel } from 'react-three-sinew'

const URL = '/sail-draco.gltf'
useModel.preload(URL)

const Sail = ({ children }) => <Skeleton model={useModel(URL)}>{children}</Skeleton>

export function Scene({ children }) {
  return (
    <Canvas camera={{ position: [0, 0, 1.6] }} gl={{ preserveDrawingBuffer: true }}>
      <Sail>{children}</Sail>
    </Canvas>
  )
}
