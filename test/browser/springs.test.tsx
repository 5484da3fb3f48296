import { AnimationTrack, Crowd, setLogger, Skeleton, SpringBones, Timeline } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { parseModel } from 'react-three-sinew/three'
import { expect, onTestFinished, test } from 'vitest'
import { ponytails } from '../springs/files'
import { expectDifferent, expectSame, Lit, mount } from './scenes/mount'

test('a character and a crowd are drawn with their swing', async () => {
  const view = await mount()
  const arms = <SpringBones chains={['LeftArm', 'RightArm']} gravity={[0, -4, 0]} />
  const picture = (key, content) =>
    view.picture(
      <Lit key={key}>
        <Timeline time={2}>{content}</Timeline>
      </Lit>,
    )
  const clip = <AnimationTrack clip="Jump" />
  const rigid = await picture(0, <Skeleton model={mannequin()}>{clip}</Skeleton>)
  const loose = await picture(
    1,
    <Skeleton model={mannequin()}>
      {clip}
      {arms}
    </Skeleton>,
  )
  expectDifferent(loose, rigid)
  await expectSame(
    await picture(
      2,
      <Crowd model={mannequin()} count={1}>
        {clip}
        {arms}
      </Crowd>,
    ),
    loose,
  )
})

test('an avatar that is drawn without its springs says so once, and a weight of 0 keeps it quiet', async () => {
  const view = await mount()
  const warnings = []
  setLogger((message) => /spring/i.test(message) && warnings.push(message))
  onTestFinished(() => setLogger())
  const open = (name) => parseModel(ponytails('1.0').glb(), { name })
  const [forgotten, still] = [await open('forgotten.vrm'), await open('still.vrm')]
  await view.show(
    <>
      <Skeleton model={forgotten} />
      <Skeleton model={forgotten} />
      <Skeleton model={mannequin()} />
      <Skeleton model={still}>
        <SpringBones weight={0} />
      </Skeleton>
    </>,
  )
  expect(warnings).toEqual([])
  view.draw()
  view.draw()
  expect(warnings).toEqual([expect.stringMatching(/^"forgotten.vrm" has spring bones.*<SpringBones \/>/)])
})
