import { CapsuleGeometry, Group, Mesh, MeshStandardMaterial, OctahedronGeometry, type Object3D } from 'three'
import { toModel, type Model } from 'react-three-sinew/three'

const LINK = 0.13
let model: Model | undefined

/** A kite whose tail is a chain of rigid links, Tail1 to Tail8. */
export function kite(): Model {
  if (model) return model
  const [orange, yellow, teal] = ['#f2673d', '#fcc044', '#2ab3ae'].map(
    (color) => new MeshStandardMaterial({ color, flatShading: true }),
  )
  const sail = new Mesh(new OctahedronGeometry().scale(0.28, 0.36, 0.06), orange)
  const cord = new CapsuleGeometry(0.007, LINK).translate(0, -LINK / 2, 0)
  const bow = new OctahedronGeometry().scale(0.07, 0.028, 0.03).translate(0, -LINK, 0)
  let parent: Object3D = sail
  for (let i = 1; i <= 8; i++) {
    const link = new Group().add(new Mesh(cord, orange), new Mesh(bow, i % 2 ? teal : yellow))
    link.name = `Tail${i}`
    link.position.y = i === 1 ? -0.36 : -LINK
    parent.add(link)
    parent = link
  }
  return (model = toModel(new Group().add(sail)))
}
