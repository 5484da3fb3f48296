import { useThree, type ThreeElements } from '@react-three/fiber'
import { useImperativeHandle, useLayoutEffect, useMemo, useReducer, useState } from 'react'
import type { ReactElement, Ref } from 'react'
import { Object3D, type Mesh } from 'three'
import { SinewError } from '../../core/errors'
import { completeThree } from '../../three/complete'
import { usePerformer } from '../binding/scope'
import type { Overrides } from '../parts/overrides'
import { PartBinding } from '../parts/part-binding'
import { Bone } from './modifiers/bone'

// Its children may bind meshes of their own, in their first effects.
completeThree()

/** The props of {@link Part}: a mesh's, and these. */
export interface PartProps<PartName extends string = string> extends Omit<
  ThreeElements['mesh'],
  'ref' | 'args' | 'name' | 'attach' | 'dispose'
> {
  /** One of the character's meshes or nodes, or a mesh of an outfit that it wears. */
  name: NoInfer<PartName>
  /** Receives what `character.part(name)` or `crowd.part(name)` gives. */
  ref?: Ref<Mesh> | Ref<Object3D>
}

const EVENT = /^on(Pointer|Click|DoubleClick|ContextMenu|Wheel|LostPointerCapture|Update)/
const TRANSFORM = /^(position|rotation|quaternion|scale)(-|$)/
const OF_THE_POSE = /^(skeleton|bindMode|bindMatrix|bindMatrixInverse|matrix|matrixWorld)(-|$)/

/** Stands as the part's parent for fiber, which would otherwise take the part away from its character. */
class Stay extends Object3D {
  override add(): this {
    return this
  }

  override remove(): this {
    return this
  }
}

const nowhere = () => (): void => {}

const only = (props: object, test: (name: string) => boolean): Record<string, unknown> =>
  Object.fromEntries(Object.entries(props).filter(([name]) => test(name)))

/**
 * One of the enclosing character's own meshes or nodes, as an element. Its props and children change this character
 * alone, until it unmounts.
 *
 * @example
 * <Part name="Body" onClick={select}><meshToonMaterial color="crimson" /><Outlines /></Part>
 * <Part name="Shield" visible={hasShield} material-emissive="white" />
 */
export function Part<PartName extends string = string>({
  name,
  ref,
  children,
  ...props
}: PartProps<PartName>): ReactElement | null {
  const host = usePerformer('Part')
  const invalidate = useThree((state) => state.invalidate)
  // eslint-disable-next-line react-hooks/exhaustive-deps -- another character needs another binding
  const binding = useMemo(() => new PartBinding(name), [host, name])
  const [, look] = useReducer((count: number) => count + 1, 0)
  // The object exists only after the first commit. Children wait for it, since helpers read their parent on mounting.
  const [seen, setSeen] = useState<{ binding: PartBinding; overrides: Overrides | undefined }>()
  const isSettled = seen?.binding === binding
  const overrides = isSettled ? seen.overrides : undefined
  const refused = Object.keys(props).find((prop) => OF_THE_POSE.test(prop))
  if (refused)
    throw new SinewError(
      'invalid-value',
      `<Part name="${name}"> has "${refused}", which the pose sets. Leave it out.`,
    )

  useLayoutEffect(
    () =>
      host.use((character) => {
        const close = binding.open(character, look)
        return () => {
          close()
          invalidate()
        }
      }),
    [host, binding, invalidate],
  )
  // eslint-disable-next-line react-hooks/exhaustive-deps -- any render may follow a change of outfit
  useLayoutEffect(() => {
    // On the first commit, an <Outfit> that comes later has yet to be put on.
    binding.find(isSettled)
    // eslint-disable-next-line react-hooks/set-state-in-effect -- the children have to mount before the frame is drawn
    if (!isSettled || binding.overrides !== overrides) setSeen({ binding, overrides: binding.overrides })
    const own = only(props, (prop) => !EVENT.test(prop) && !TRANSFORM.test(prop))
    binding.overrides?.checkChildren()
    if (binding.overrides?.set(own)) invalidate()
  })
  // eslint-disable-next-line react-hooks/exhaustive-deps -- these are what change the object
  useImperativeHandle(ref as Ref<Object3D>, () => binding.overrides?.shown as Object3D, [binding, overrides])

  const [stay, last] = useMemo(() => [new Stay(), { attach: () => () => overrides?.restore() }], [overrides])
  if (!overrides) return null
  const bone = binding.boneFor(only(props, (prop) => TRANSFORM.test(prop)))
  const { object, shown } = overrides
  const events = only(props, (prop) => EVENT.test(prop))
  return (
    <primitive key={stay.uuid} object={stay} attach={nowhere}>
      {shown !== object && <primitive object={shown} {...events} />}
      <primitive object={object} {...(shown === object && events)}>
        {/* Fiber takes children away from last to first. */}
        <primitive object={last} attach={last.attach} />
        {bone && <Bone {...bone} />}
        {children}
      </primitive>
    </primitive>
  )
}
