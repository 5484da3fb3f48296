import { Quaternion } from 'three'
import { LipSync, LivePose } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { LipSync as Speaker, LivePose as Follower, Stage } from 'react-three-sinew/three'

declare const node: GainNode
declare const received: Record<string, number[]>

const stage = new Stage()
for (const subject of [stage.spawn(mannequin()), stage.spawnCrowd(mannequin(), 2)]) {
  new Follower(subject, { bones: received, shapes: { smile: 1 } })
  new Speaker(subject, { listen: node })
}

export const examples = (
  <>
    <LivePose bones={{ head: new Quaternion(), hips: { position: [0, 1, 0] } }} />
    {/* @ts-expect-error: no part of a humanoid */}
    <LivePose bones={{ tail: [0, 0, 0, 1] }} />
    <LipSync cues={null} listen={node} />
    <LipSync cues={[{ visemeId: 21, audioOffset: 0 }]} />
  </>
)
