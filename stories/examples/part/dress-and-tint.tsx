import { Outlines } from '@react-three/drei'
import { useState, type ReactNode, type ReactElement } from 'react'
import { AnimationTrack, Attach, Controller, Outfit, Part, Skeleton, type PartProps } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { cape } from './cape'
import { skirt } from '../../parts/skirt'
import { Hint } from '../../parts/hint'
import { Studio } from '../../parts/studio'
import { Sword } from '../../parts/sword'

interface Props {
  tint?: string
  outline?: string
}

const clothes = { cape: cape(), skirt: skirt() }

const Cape = ({ color }: { color: string }): ReactElement => (
  <>
    <Outfit model={clothes.cape} />
    <Part name="Cape" material-color={color} />
  </>
)

const Skirt = ({ color }: { color: string }): ReactElement => (
  <>
    <Outfit model={clothes.skirt} />
    <Part name="Skirt" material-color={color} />
  </>
)

const sword = (
  <Attach bone="RightHand" position={[-0.07, -0.02, 0]}>
    <Sword />
  </Attach>
)

function Troupe({ tint, outline }: Required<Props>): ReactElement {
  const [chosen, choose] = useState(2)
  const looks: { body: Omit<PartProps, 'name'> & Record<`material-${string}`, string>; wears: ReactNode }[] =
    [
      { body: { 'material-color': tint }, wears: <Skirt color="#d6336c" /> },
      { body: { children: <meshToonMaterial vertexColors color="#ffe9a8" /> }, wears: sword },
      { body: {}, wears: <Cape color="crimson" /> },
      {
        body: { 'material-color': '#b9ccff', 'material-emissive': '#141c4a' },
        wears: (
          <>
            <Cape color="#312e81" />
            <Skirt color="#f4f1ff" />
          </>
        ),
      },
      {
        body: { children: <meshStandardMaterial color="goldenrod" metalness={0.4} roughness={0.3} /> },
        wears: (
          <>
            <Cape color="seagreen" />
            {sword}
          </>
        ),
      },
    ]
  return (
    <>
      {looks.map(({ body, wears }, i) => (
        <Skeleton key={i} model={mannequin()} position-x={(i - 2) * 1.05} castShadow>
          <Controller offset={i * 0.7}>
            <AnimationTrack clip={i === chosen ? 'Wave' : 'Idle'} />
          </Controller>
          <Part name="Body" {...body} onPointerOver={() => choose(i)}>
            {body.children}
            {i === chosen && <Outlines thickness={4} color={outline} />}
          </Part>
          {!body.children && <Part name="Face" {...body} />}
          {wears}
        </Skeleton>
      ))}
    </>
  )
}

/** One model, five characters. Point at one to give it drei's outline. */
export default function DressAndTint({ tint = '#ffd3e6', outline = '#ffb000' }: Props): ReactElement {
  return (
    <>
      <Studio from={[0.6, 1.8, 7.4]} aspect={1.2}>
        <Troupe tint={tint} outline={outline} />
      </Studio>
      <Hint>Point at somebody to outline them</Hint>
    </>
  )
}
