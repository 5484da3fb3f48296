// Small files whose motion is plain arithmetic: a red square that slides one side's length along x in a second.
import {
  AnimationClip,
  BoxGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  VectorKeyframeTrack,
} from 'three'
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js'

export async function slidingGlb(side) {
  const square = new Mesh(new PlaneGeometry(side, side), new MeshBasicMaterial({ color: 'red' }))
  square.name = 'square'
  const track = new VectorKeyframeTrack('square.position', [0, 1], [0, 0, 0, side, 0, 0])
  const animations = [new AnimationClip('Slide', 1, [track])]
  return new File([await new GLTFExporter().parseAsync(square, { binary: true, animations })], 'square.glb')
}

const CORNERS = [
  [0, 0],
  [50, 0],
  [50, 50],
  [0, 50],
]

export const ogreMesh = new File(
  [
    `<mesh><submeshes><submesh material="Paint" usesharedvertices="false">
      <faces count="2"><face v1="0" v2="1" v3="2"/><face v1="0" v2="2" v3="3"/></faces>
      <geometry vertexcount="4"><vertexbuffer positions="true" normals="true">
        ${CORNERS.map(([x, y]) => `<vertex><position x="${x}" y="${y}" z="0"/><normal x="0" y="0" z="1"/></vertex>`).join('')}
      </vertexbuffer></geometry>
      <boneassignments>
        ${CORNERS.map((_, i) => `<vertexboneassignment vertexindex="${i}" boneindex="0" weight="1"/>`).join('')}
      </boneassignments>
    </submesh></submeshes><skeletonlink name="square.skeleton"/></mesh>`,
  ],
  'square.mesh.xml',
)

export const ogreSkeleton = new File(
  [
    `<skeleton>
      <bones><bone id="0" name="square"><position x="0" y="0" z="0"/><rotation angle="0"><axis x="1" y="0" z="0"/></rotation></bone></bones>
      <bonehierarchy/>
      <animations><animation name="Glide" length="1"><tracks><track bone="square"><keyframes>
        <keyframe time="0"><translate x="0" y="0" z="0"/></keyframe>
        <keyframe time="1"><translate x="50" y="0" z="0"/></keyframe>
      </keyframes></track></tracks></animation></animations>
    </skeleton>`,
  ],
  'Square.skeleton.xml',
)

export const ogreScript = new File(
  ['material Paint\n{\ntechnique\n{\npass\n{\ndiffuse 1 0 0\n}\n}\n}\n'],
  'any name.material',
)

/** A red cube that hops on a white field 100 times as wide. */
export async function fieldGlb() {
  const cube = new Mesh(new BoxGeometry(1, 1, 1), new MeshBasicMaterial({ color: 'red' }))
  cube.name = 'cube'
  const field = new Mesh(new PlaneGeometry(100, 100, 20, 20).rotateX(-Math.PI / 2), new MeshBasicMaterial())
  const track = new VectorKeyframeTrack('cube.position', [0, 1], [0, 0.5, 0, 0, 0.7, 0])
  const options = { binary: true, animations: [new AnimationClip('Hop', 1, [track])] }
  return new File([await new GLTFExporter().parseAsync(new Group().add(cube, field), options)], 'field.glb')
}

/** Two bones that are no humanoid, and no mesh. */
export const wagBvh = new File(
  [
    `HIERARCHY
    ROOT base { OFFSET 0 0 0 CHANNELS 3 Zrotation Xrotation Yrotation
      JOINT tip { OFFSET 0 1 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 0 1 0 } } }
    MOTION
    Frames: 2
    Frame Time: 1
    0 0 0 0 0 0
    45 0 0 45 0 0`,
  ],
  'wag.bvh',
)
