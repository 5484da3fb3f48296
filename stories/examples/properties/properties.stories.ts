import type { Meta } from '@storybook/react-vite'
import { slider, story } from '../../pages/story'
import cameraFollowingASwimmer from './camera-following-a-swimmer'
import partsHiddenAndShown from './parts-hidden-and-shown'
import travellingLight from './travelling-light'

/** An `<AnimationTrack property>` animates any property of a light, a camera, a material or a character's part. */
export default { title: 'Guides/Properties' } satisfies Meta

export const TravellingLight = story(travellingLight, {
  time: { ...slider(0, 6), if: { arg: 'play', truthy: false } },
})

export const CameraFollowingASwimmer = story(cameraFollowingASwimmer, { speed: slider(-2, 3) })

export const PartsHiddenAndShown = story(partsHiddenAndShown, { speed: slider(-2, 2), alpha: slider(0, 1) })
