// Compiled, never run. A line that should be refused and is not fails the compilation.
import { useRef } from 'react'
import {
  AnimationTrack,
  Attach,
  Bone,
  Crowd,
  Layer,
  LookAt,
  Part,
  PlantFeet,
  Reach,
  RootMotion,
  Skeleton,
  typedComponents,
  useModel,
  type Character,
  type Model,
} from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { assertPose, bonePosition, readPose } from 'react-three-sinew/testing'
import { loadModel, ManualBone, parseModel, Stage, toModel } from 'react-three-sinew/three'
import { Matrix4, type AnimationClip, type Group } from 'three'

type HeroClip = 'Idle' | 'Walk'
type HeroBone = 'Hips' | 'Head' | 'Hand'

declare const stage: Stage
declare const bytes: Uint8Array
declare const gltf: { scene: Group; animations: AnimationClip[] }
declare const anyName: string

export async function everySourceTakesNames() {
  const loaded = await loadModel<HeroClip, HeroBone>('/hero.glb')
  const parsed = await parseModel<HeroClip, HeroBone>(bytes)
  const converted = toModel<HeroClip, HeroBone>(gltf)
  // @ts-expect-error: no such clip
  loaded.clip('Wlak')
  // @ts-expect-error: no such clip
  parsed.clip('Wlak')
  // @ts-expect-error: no such clip
  converted.clip('Wlak')
  // @ts-expect-error: no such clip
  mannequin().clip('Wlak')
  return [loaded, parsed, converted].map((model) => model.clip('Walk'))
}

export function charactersTakeTheirModelsNames(model: Model<HeroClip, HeroBone>) {
  const hero = stage.spawn(model)
  hero.play('Walk')
  hero.play(0)
  hero.play(mannequin().clip('Wave'))
  hero.boneMatrix('Head', new Matrix4()).invert()
  bonePosition(hero, 'Head')
  assertPose(hero, readPose(hero))
  // @ts-expect-error: no such clip
  hero.play('Wlak')
  // @ts-expect-error: no such clip
  hero.addTrack({ clip: 'Wlak' })
  // @ts-expect-error: no such bone
  hero.boneMatrix('Haed', new Matrix4())
  // @ts-expect-error: no such bone
  hero.bone('Haed')
  // @ts-expect-error: no such bone
  bonePosition(hero, 'Haed')
  // @ts-expect-error: no such bone
  new ManualBone(hero, { name: 'Haed' })

  const herd = stage.spawnCrowd(model, 10)
  herd.play('Walk')
  herd.boneMatrix(0, 'Head', new Matrix4())
  // @ts-expect-error: no such clip
  herd.fadeTo(0, 'Wlak')
  // @ts-expect-error: no such bone
  herd.boneMatrix(0, 'Haed', new Matrix4())
}

export async function untypedModelsTakeAnyName() {
  stage.spawn(await parseModel(bytes)).play(anyName)
  stage.spawn(gltf).bone(anyName)
  return (
    <Skeleton model={gltf}>
      <AnimationTrack clip={anyName} />
      <Attach bone={anyName} />
    </Skeleton>
  )
}

export function TypeArguments() {
  const model = useModel<HeroClip, HeroBone>('/hero.glb')
  const typed = useRef<Character<HeroClip, HeroBone>>(null)
  const untyped = useRef<Character>(null)
  return (
    <>
      <Skeleton model={model} ref={untyped} />
      <Skeleton model={model} ref={typed}>
        <AnimationTrack<HeroClip> clip="Walk" />
        {/* @ts-expect-error: no such clip */}
        <AnimationTrack<HeroClip> clip="Wlak" />
        {/* @ts-expect-error: no such bone */}
        <Attach<HeroBone> bone="Hnad" />
      </Skeleton>
      {/* @ts-expect-error: no such clip */}
      <Skeleton model={model} ref={(hero) => void hero?.play('Wlak')} />
      {/* @ts-expect-error: no such clip */}
      <Crowd model={model} count={2} ref={(herd) => void herd?.play('Wlak')} />
    </>
  )
}

const Hero = typedComponents<HeroClip, HeroBone>()({
  AnimationTrack,
  Attach,
  Bone,
  Layer,
  LookAt,
  Part,
  PlantFeet,
  Reach,
  RootMotion,
})

export const spelt = (
  <Hero.Layer mask={{ from: 'Hips', bones: { Head: 0.5 } }}>
    <Hero.AnimationTrack clip="Walk" />
    <Hero.AnimationTrack target="Head" property="scale" times={[0]} values={[2]} />
    <Hero.Attach bone="Hand" position={[0, 1, 0]} />
    <Hero.Bone name="Head" />
    <Hero.LookAt bone="Head" target={[0, 0, 1]} />
    <Hero.PlantFeet feet={['Hand']} ground={() => 0} />
    <Hero.Reach bone="Hand" target={[0, 0, 1]} />
    <Hero.RootMotion bone="Hips" />
  </Hero.Layer>
)

export const misspelt = (
  <>
    {/* @ts-expect-error: no such bone */}
    <Hero.Layer mask={{ from: 'Hisp' }} />
    {/* @ts-expect-error: no such bone */}
    <Hero.Layer mask={{ bones: { Haed: 0.5 } }} />
    {/* @ts-expect-error: no such clip */}
    <Hero.AnimationTrack clip="Wlak" />
    {/* @ts-expect-error: no such bone */}
    <Hero.AnimationTrack target="Haed" property="scale" times={[0]} values={[2]} />
    {/* @ts-expect-error: no such bone */}
    <Hero.Attach bone="Hnad" />
    {/* @ts-expect-error: no such bone */}
    <Hero.Bone name="Haed" />
    {/* @ts-expect-error: no such bone */}
    <Hero.LookAt bone="Haed" target={[0, 0, 1]} />
    {/* @ts-expect-error: no such bone */}
    <Hero.PlantFeet feet={['Hnad']} ground={() => 0} />
    {/* @ts-expect-error: no such bone */}
    <Hero.Reach bone="Hnad" target={[0, 0, 1]} />
    {/* @ts-expect-error: no such bone */}
    <Hero.RootMotion bone="Hisp" />
  </>
)

const Few = typedComponents<HeroClip>()({ AnimationTrack })
// @ts-expect-error: it was not passed in
export const leftOut = <Few.Attach bone="Hand" />

export function partsTakeTheirNames(model: Model<HeroClip, HeroBone, 'Body' | 'Hat'>) {
  const Hero = typedComponents<HeroClip, HeroBone, 'Body' | 'Hat'>()({ Part })
  stage.spawn(model).part('Hat')
  // @ts-expect-error: no such part
  stage.spawn(model).part('Hta')
  // @ts-expect-error: no such part
  stage.spawn(mannequin()).part('Hat')
  return (
    <Skeleton model={model}>
      <Part name={anyName} />
      <Hero.Part name="Body" material-color="red" onClick={({ point }) => point.x} />
      {/* @ts-expect-error: no such part */}
      <Hero.Part name="Bdoy" />
    </Skeleton>
  )
}
