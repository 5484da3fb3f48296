// A server component: it uses the library on the server, and hands client components to a canvas.
import { AnimationTrack } from 'react-three-sinew'
import { kernelInfo } from 'react-three-sinew/core'
import { Scene } from './scene'

export default function Page() {
  return (
    <>
      <Scene>
        <AnimationTrack clip="Turn" />
      </Scene>
      <output>{kernelInfo().kind}</output>
    </>
  )
}
