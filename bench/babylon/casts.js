// Plain JavaScript, and not bundled, so that it finds the packages beside it and nothing else needs them.
import '@babylonjs/core/Animations/animatable.js'
import { NullEngine, NullEngineOptions } from '@babylonjs/core/Engines/nullEngine.js'
import { LoadAssetContainerAsync } from '@babylonjs/core/Loading/sceneLoader.js'
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js'
import { Logger } from '@babylonjs/core/Misc/logger.js'
import { Scene, ScenePerformancePriority } from '@babylonjs/core/scene.js'
import { GLTFLoaderAnimationStartMode } from '@babylonjs/loaders/glTF/glTFFileLoader.js'
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js'

/** The rate at which Babylon's glTF loader numbers frames. */
const FPS = 60

/** Whether a channel only ever repeats its target's rest value. Exporters write many of those. */
const isIdle = ({ animation, target }) =>
  animation.getKeys().every(({ value }) => value.equalsWithEpsilon(target[animation.targetProperty], 1e-4))

/** Characters whose frame is Babylon's animation step and their bone matrices: no camera, culling or drawing. */
export async function babylonCast({ bytes, count, clips, seconds, phaseOf, placeOf }) {
  Logger.LogLevels = Logger.ErrorLogLevel
  // One fixed step a frame. Otherwise its animations follow the wall clock.
  const engine = new NullEngine({
    ...new NullEngineOptions(),
    deterministicLockstep: true,
    timeStep: seconds,
  })
  engine.getDeltaTime = () => engine.getTimeStep()
  const scene = new Scene(engine)
  scene.useRightHandedSystem = true
  scene.performancePriority = ScenePerformancePriority.Aggressive
  const gltf = { skipMaterials: true, animationStartMode: GLTFLoaderAnimationStartMode.NONE }
  const container = await LoadAssetContainerAsync(bytes, scene, {
    pluginExtension: '.glb',
    pluginOptions: { gltf },
  })
  container.animationGroups = container.animationGroups.filter(({ name }) => clips.includes(name))

  for (const group of container.animationGroups)
    for (const { animation } of group.targetedAnimations.filter(isIdle))
      group.removeTargetedAnimation(animation)

  // Starting a group sorts every animation in the scene. All have the same order, so that only slows the set-up.
  scene.sortActiveAnimatables = () => {}
  const meshes = []
  const groups = []
  for (let i = 0; i < count; i++) {
    const { rootNodes, animationGroups } = container.instantiateModelsToScene((name) => name)
    rootNodes[0].position.fromArray(placeOf(i))
    meshes.push(...rootNodes[0].getChildMeshes(false, (mesh) => mesh.skeleton))
    for (const group of animationGroups) group.start(true).weight = 0.5
    groups.push(animationGroups)
  }
  for (const mesh of meshes) {
    mesh.doNotSyncBoundingInfo = true
    mesh.freezeWorldMatrix()
  }
  // A group's clock starts with its first frame, and only then can it be moved.
  scene.animate()
  groups.forEach((own, i) => own.forEach((group) => group.goToFrame((phaseOf(i) * FPS) % group.to)))

  const skeletons = [...new Set(meshes.map((mesh) => mesh.skeleton))]
  return {
    frame() {
      scene.animate()
      for (let i = 0; i < skeletons.length; i++) skeletons[i].prepare(true)
    },
    /** Every `step`th posed vertex of each mesh, in world space. */
    vertices: (step) =>
      meshes.flatMap((mesh) => {
        const positions = mesh.getPositionData(true)
        return Array.from({ length: Math.ceil(positions.length / 3 / step) }, (_, i) =>
          Vector3.TransformCoordinates(
            Vector3.FromArray(positions, i * step * 3),
            mesh.getWorldMatrix(),
          ).asArray(),
        )
      }),
    // Taking thousands of animations out of a scene is slow, and the process ends soon.
    dispose() {},
  }
}
