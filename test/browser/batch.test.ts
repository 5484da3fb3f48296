import { Batch, kernelInfo, loadModel, Stage, toModel } from 'react-three-sinew/three'
import * as THREE from 'three'
import { Reflector } from 'three/addons/objects/Reflector.js'
import { interleaveAttributes } from 'three/addons/utils/BufferGeometryUtils.js'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { puppet, puppetSource, simplePuppet } from '../crowd/figures'
import { corpusTest } from '../support/browser/corpus'
import { coverage, pictureDifference, readPicture, savePicture } from '../support/browser/pictures'
import { BACKENDS, litScene, makeCamera, makeRenderer, PHASES, places, withShadows } from './crowd-scenes'
import { column } from './scenes/column'

const camera = makeCamera()

/** The same characters twice: at several depths under a batch, and by themselves. */
function twins(model, clip, options?) {
  const stage = new Stage()
  const batch = new Batch(options)
  const spawn = (i, source = model) => {
    const character = stage.spawn(source)
    withShadows(character.object).applyMatrix4(places()[i])
    character.play(model.clip(clip), { offset: PHASES[i] })
    return character
  }
  const [batched, singles] = [0, 1].map(() => places().map((_, i) => spawn(i)))
  batched.forEach(({ object }, i) => batch.add(i % 2 ? object : new THREE.Group().add(object)))
  const together = litScene().add(batch)
  const apart = litScene().add(...singles.map(({ object }) => object))
  const both = (i, change) => [batched, singles].forEach((cast) => change(cast[i]))
  return { stage, batch, batched, singles, together, apart, both, spawn }
}

const geometriesOf = ({ scene }) => scene.getObjectsByProperty('isMesh', true).map(({ geometry }) => geometry)

/** As many glTF files have it: several attributes in one buffer. */
function interleavedPuppet() {
  const source = puppetSource()
  source.scene.getObjectByName('Body').material.map = new THREE.DataTexture(new Uint8Array(4).fill(255), 1, 1)
  source.scene.getObjectByName('Body').material.map.needsUpdate = true
  for (const { attributes } of geometriesOf(source)) {
    const [position, normal, uv] = interleaveAttributes([
      attributes.position,
      attributes.normal,
      attributes.uv,
    ])
    Object.assign(attributes, { position, normal, uv })
  }
  return toModel(source)
}

const ownMaterial = (mesh, values) => (mesh.material = mesh.material.clone()).setValues(values)

describe.each(BACKENDS)('%s', (backend) => {
  let renderer
  beforeAll(async () => void (renderer = await makeRenderer(backend)))
  afterAll(() => renderer.dispose())
  const calls = () => renderer.info.render.drawCalls ?? renderer.info.render.calls

  async function picture(scene) {
    // WebGPURenderer updates skeletons and shadow maps once in each of the browser's frames.
    await new Promise(requestAnimationFrame)
    renderer.render(scene, camera)
    return readPicture(renderer.domElement)
  }

  async function expectMatch({ stage, batch, together, apart }, time, name) {
    await batch.prepare(renderer)
    stage.animate(time)
    const [expected, actual] = [await picture(apart), await picture(together)]
    await savePicture(`${backend} batch ${name}`, actual)
    await savePicture(`${backend} batch ${name} apart`, expected)
    expect(coverage(expected)).toBeGreaterThan(0.02)
    expect(pictureDifference(actual, expected, 12), name).toBeLessThan(0.001)
    return actual
  }

  test('a batch looks like the same characters by themselves, whatever is done to them', async () => {
    const bytes = kernelInfo().bytesInUse
    const scenes = twins(puppet(), 'Sway')
    const { both, stage, batch, together, apart } = scenes
    const first = await expectMatch(scenes, 0, 'first')
    expect(pictureDifference(first, await expectMatch(scenes, 0.4, 'later'))).toBeGreaterThan(0.03)
    const plain = calls()

    both(0, (each) => (each.part('Collar').visible = false))
    both(2, (each) =>
      ownMaterial(each.part('Body'), { color: 'lime', emissive: 'blue', emissiveIntensity: 0.5 }),
    )
    both(3, (each) => (each.part('Head').castShadow = false))
    await expectMatch(scenes, 0.5, 'tinted')
    expect(calls()).toBe(plain)

    both(0, (each) => (each.part('Body').material = new THREE.MeshNormalMaterial()))
    both(3, (each) => ownMaterial(each.part('Body'), { transparent: true, opacity: 0.4 }))
    both(2, (each) => (each.object.scale.x *= -1))
    await expectMatch(scenes, 0.6, 'odd')

    // The one that stood far away comes into view, and another leaves the batch.
    both(1, (each) => each.object.position.set(1, 0, -3))
    together.add(scenes.batched[2].object)
    await expectMatch(scenes, 0.7, 'moved')

    for (const scene of [together, apart])
      scene.overrideMaterial = new THREE.MeshBasicMaterial({ color: 'red' })
    for (const scene of [together, apart]) scene.children[1].visible = false
    await expectMatch(scenes, 0.8, 'overridden')

    stage.dispose()
    expect(pictureDifference(await picture(together), await picture(apart))).toBe(0)
    batch.dispose()
    expect(kernelInfo().bytesInUse).toBe(bytes)
  })

  test('distant characters and instances look like the simpler model', async () => {
    const [model, simple] = [puppet(), simplePuppet()]
    const levels = [{ model: simple, distance: 9 }]
    const scenes = twins(model, 'Sway', { levels })
    const { stage, singles, apart, together, batch } = scenes
    const isFar = (i) => singles[i].object.position.distanceTo(camera.position) >= 9
    expect([0, 2, 3].map(isFar)).toEqual([true, false, true])
    for (const [i, single] of singles.entries()) {
      if (!isFar(i)) continue
      apart.add(scenes.spawn(i, simple).object)
      single.dispose()
    }
    // Under WebGPURenderer, shadows take their levels from the camera of the picture before.
    await batch.prepare(renderer)
    await picture(together)
    await expectMatch(scenes, 0.3, 'levels')

    together.remove(batch)
    for (const mode of ['posed', 'sampled']) {
      const crowd = stage.spawnCrowd(model, 5, { mode, levels })
      places().forEach((place, i) => crowd.setMatrixAt(i, place))
      crowd.play('Sway', { offset: PHASES, start: 0 })
      together.add(withShadows(crowd.object))
      await expectMatch(scenes, 0.3, `${mode} levels`)
      crowd.dispose()
    }
    stage.dispose()
  })

  test.each(['posed', 'sampled'])("a %s crowd's instances flash, and choose their parts", async (mode) => {
    const model = puppet()
    const scenes = twins(model, 'Sway')
    const { stage, singles, together, batch } = scenes
    const parts = { Collar: Uint8Array.of(0, 1, 1, 1, 1), Top: Uint8Array.of(1, 1, 1, 0, 1) }
    const crowd = stage.spawnCrowd(model, 5, { mode, parts })
    places().forEach((place, i) => crowd.setMatrixAt(i, place))
    crowd.play('Sway', { offset: PHASES })
    crowd.setEmissiveAt(2, new THREE.Color(0.1, 0.6, 0.3))
    together.remove(batch).add(withShadows(crowd.object))
    singles[0].part('Collar').visible = false
    singles[3].part('Top').visible = false
    for (const name of model.partNames)
      ownMaterial(singles[2].part(name), { emissive: new THREE.Color(0.1, 0.6, 0.3) })
    await expectMatch(scenes, 0.3, `${mode} flash`)
    stage.dispose()
  })

  test('a batch looks the same as its textures grow, and after it has been empty', async () => {
    const scenes = twins(puppet(), 'Sway')
    const { stage, batch, apart, batched, singles, spawn } = scenes
    for (const count of [5, 15, 0, 30]) {
      for (const [cast, parent] of [
        [batched, batch],
        [singles, apart],
      ]) {
        while (cast.length > count) cast.pop().dispose()
        while (cast.length < count) {
          const character = spawn(cast.length % 5)
          character.object.position.z -= cast.push(character) / 4
          parent.add(character.object)
        }
      }
      if (count > 0) await expectMatch(scenes, count / 10, `of ${count}`)
    }
    stage.dispose()
  })

  test.each(['batch', 'crowd'])(
    'a %s follows edited vertices, and reads a disposed geometry again',
    async (kind) => {
      const [model, reference] = [puppet(), puppet()]
      const scenes = twins(model, 'Sway')
      const { stage, together, batch, singles, apart, spawn } = scenes
      if (kind === 'crowd') {
        const crowd = stage.spawnCrowd(model, 5)
        places().forEach((place, i) => crowd.setMatrixAt(i, place))
        crowd.play('Sway', { offset: PHASES })
        together.remove(batch).add(withShadows(crowd.object))
      }
      const scale = (attribute, by) =>
        (attribute.applyMatrix3(new THREE.Matrix3().multiplyScalar(by)).needsUpdate = true)
      const first = await expectMatch(scenes, 0.4, `${kind} unedited`)
      for (const geometry of [model, reference].flatMap(geometriesOf))
        scale(geometry.attributes.position, 1.3)
      expect(pictureDifference(await expectMatch(scenes, 0.4, `${kind} edited`), first)).toBeGreaterThan(0.01)

      for (const geometry of [model, reference].flatMap(geometriesOf)) {
        for (const target of geometry.morphAttributes.position ?? []) scale(target, 1.5)
        geometry.dispose()
      }
      // WebGPURenderer never reads a plain mesh's targets again, so these are of a model that it has not drawn.
      for (const [i, single] of singles.entries()) {
        const fresh = spawn(i, reference)
        fresh.tracks[0].controller.start = 0
        apart.add(fresh.object)
        single.dispose()
      }
      await expectMatch(scenes, 0.4, `${kind} disposed`)
      stage.dispose()
    },
  )

  test.each([
    ['separate', puppet],
    ['interleaved', interleavedPuppet],
  ])('characters keep their %s buffers when others that drew them go', async (kind, make) => {
    const model = make()
    const scenes = twins(model, 'Bend')
    const { stage, batch, together, apart } = scenes
    const first = await expectMatch(scenes, 0.3, `${kind} before`)
    const crowd = stage.spawnCrowd(model, 2)
    const onCpu = stage.spawn(model, { skinning: 'cpu' })
    together.add(withShadows(crowd.object), withShadows(onCpu.object))
    stage.animate(0.3)
    await picture(together)
    // With another light WebGPURenderer prepares each mesh anew, and no longer follows its geometry from the old.
    const lamp = new THREE.PointLight()
    await picture(together.add(lamp))
    together.remove(lamp)
    crowd.dispose()
    onCpu.dispose()
    expect(pictureDifference(await picture(together), first)).toBe(0)
    batch.dispose()
    expect(pictureDifference(await picture(apart), first, 12)).toBeLessThan(0.001)
    stage.dispose()
    for (const geometry of geometriesOf(model)) geometry.dispose()
  })

  test.runIf(backend !== 'WebGPU on WebGL').each([
    ['batch', 'before'],
    ['batch', 'after'],
    ['crowd', 'before'],
    ['crowd', 'after'],
  ])('the buffers that only a %s has drawn are freed with their geometry, %s it goes', async (kind, when) => {
    const gl = renderer.isWebGLRenderer && renderer.getContext()
    const [made, deleted] = gl ? [vi.spyOn(gl, 'createBuffer'), vi.spyOn(gl, 'deleteBuffer')] : []
    onTestFinished(() => void vi.restoreAllMocks())
    const { memory } = renderer.info
    const held = () => [
      memory.geometries,
      gl ? made.mock.calls.length - deleted.mock.calls.length : memory.attributes,
    ]
    const [model, scene] = [puppet(), new THREE.Scene()]
    await picture(scene)
    const empty = held()
    const sizes = []
    const free = () => geometriesOf(model).forEach((geometry) => geometry.dispose())
    for (const isLast of [false, false, true]) {
      const [stage, batch] = [new Stage(), new Batch()]
      await batch.prepare(renderer)
      scene.add(kind === 'crowd' ? stage.spawnCrowd(model, 2).object : batch.add(stage.spawn(model).object))
      stage.animate(0)
      await picture(scene)
      if (isLast && when === 'before') free()
      stage.dispose()
      batch.dispose()
      sizes.push(held())
    }
    if (when === 'after') free()
    expect(sizes[0][1]).toBeGreaterThan(empty[1])
    expect(sizes[1]).toEqual(sizes[0])
    expect(held()).toEqual(empty)
  })

  test.runIf(backend === 'WebGLRenderer')(
    'a mirror shows it, through a camera that a WebGPURenderer has used',
    async () => {
      const scenes = twins(puppet(), 'Sway')
      const unmirrored = await expectMatch(scenes, 0.3, 'unmirrored')
      camera.coordinateSystem = THREE.WebGPUCoordinateSystem
      camera.updateProjectionMatrix()
      for (const scene of [scenes.together, scenes.apart]) {
        const size = { textureWidth: 320, textureHeight: 160, multisample: 0 }
        scene.add(
          new Reflector(new THREE.PlaneGeometry(12, 6), size).translateY(2).translateZ(-1.5).rotateX(0.15),
        )
      }
      expect(pictureDifference(await expectMatch(scenes, 0.3, 'mirrored'), unmirrored)).toBeGreaterThan(0.05)
      scenes.stage.dispose()
    },
  )

  test.runIf(backend === 'WebGLRenderer')(
    'tinted characters take shadows that are turned on later',
    async () => {
      const source = puppetSource()
      const collar = source.scene.getObjectByName('Collar')
      collar.material = Array(6).fill(collar.material)
      const scenes = twins(toModel(source), 'Sway')
      for (const scene of [scenes.together, scenes.apart]) {
        scene.add(withShadows(new THREE.Mesh(new THREE.BoxGeometry(6, 0.1, 4)).translateX(3).translateY(4)))
        scene.traverse((each) => each.material?.isMaterial && ownMaterial(each, { color: 'white' }))
      }
      for (const enabled of [false, true]) {
        renderer.shadowMap.enabled = enabled
        for (const scene of [scenes.together, scenes.apart])
          scene.traverse((each) => [each.material ?? []].flat().forEach((one) => (one.needsUpdate = true)))
        await expectMatch(scenes, 0.3, `shadows ${enabled}`)
      }
      scenes.stage.dispose()
    },
  )

  test('a batch of characters with 8 weights a vertex looks the same', async () => {
    const scenes = twins(toModel(column(8)), 'Bend')
    await expectMatch(scenes, 0.3, 'eight weights')
    scenes.stage.dispose()
  })

  corpusTest('so does one of a real model, under a point light', async () => {
    const scenes = twins(await loadModel('/corpus/gltf/Soldier.glb'), 'Run')
    for (const scene of [scenes.together, scenes.apart]) {
      const lamp = Object.assign(new THREE.PointLight('white', 30).translateY(3).translateZ(2), {
        castShadow: true,
      })
      lamp.shadow.mapSize.set(128, 128)
      scene.remove(scene.children[0]).add(lamp)
    }
    await expectMatch(scenes, 0.3, 'soldier')
    scenes.stage.dispose()
  })

  test.runIf(backend === 'WebGLRenderer')(
    'characters come and go with no shader compiled, and no more calls',
    async () => {
      const { stage, batch, batched, together, spawn } = twins(puppet(), 'Bend')
      await picture(together)
      const [programs, before] = [[...renderer.info.programs], calls()]
      for (const character of batched) character.dispose()
      await picture(together)
      for (let i = 0; i < 60; i++) batch.add(spawn(i % 5).object)
      await picture(together)
      expect(calls()).toBe(before)
      expect(renderer.info.programs.map(({ id }) => id)).toEqual(programs.map(({ id }) => id))
      stage.dispose()
    },
  )
})
