// Shows the file that ?model= names, a crowd for ?crowd, a batch for ?batch, or else the mannequin.
import { Canvas } from '@react-three/fiber'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { AnimationTrack, Skeleton, useModel } from 'react-three-sinew'
import { kernelInfo } from 'react-three-sinew/core'
import { Herd, Pair } from './herd'
import { Hero } from './hero'

function Loaded({ url }: { url: string }) {
  return (
    <Skeleton model={useModel(url)}>
      <AnimationTrack clip="Turn" />
    </Skeleton>
  )
}

const query = new URLSearchParams(location.search)
const url = query.get('model')
const figure = query.has('crowd') ? <Herd /> : query.has('batch') ? <Pair /> : <Hero pace={1} />

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <Canvas camera={{ position: [0, 0, 1.6] }} gl={{ preserveDrawingBuffer: true }}>
      <directionalLight position={[1, 2, 3]} intensity={3} />
      {url ? <Loaded url={url} /> : figure}
    </Canvas>
    <output>{kernelInfo().kind}</output>
  </StrictMode>,
)
