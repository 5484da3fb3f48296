import type { ReactElement } from 'react'
import type { WebGPURenderer } from 'three/webgpu'
import { AnimationTrack, Controller, Crowd, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { field } from '../../parts/field'
import { Studio } from '../../parts/studio'

interface Props {
  mode?: 'posed' | 'sampled'
}

const { matrices, colors, phases } = field(24)

async function createRenderer({ canvas }: { canvas: unknown }): Promise<WebGPURenderer> {
  const { WebGPURenderer } = await import('three/webgpu')
  return new WebGPURenderer({ canvas: canvas as HTMLCanvasElement, antialias: true }).init()
}

/** Give the canvas a `WebGPURenderer`. Nothing else changes. */
export default function WebGpu({ mode = 'posed' }: Props): ReactElement {
  return (
    <Studio gl={createRenderer} from={[2, 4, 13]} reach={7} aspect={1.2}>
      <Crowd model={mannequin()} count={24} mode={mode} matrices={matrices} colors={colors}>
        <Controller offset={phases}>
          <AnimationTrack clip="Walk" />
        </Controller>
      </Crowd>
      <Skeleton model={mannequin()} position={[0.8, 0, 5.5]}>
        <AnimationTrack clip="Wave" />
      </Skeleton>
    </Studio>
  )
}
