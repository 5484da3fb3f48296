import {
  Color,
  Mesh,
  MeshBasicMaterial,
  OrthographicCamera,
  PlaneGeometry,
  Scene,
  WebGLRenderer,
} from 'three'
import { WebGPURenderer } from 'three/webgpu'
import { expect, inject, test } from 'vitest'
import { gpuOf, isSoftware } from '../../bench/chromium/gpu-name'
import { corpusTest, fetchCorpus } from '../support/browser/corpus'
import { coverage, pictureDifference, readPicture, savePicture } from '../support/browser/pictures'

/** A square that fills a quarter of the picture. */
function drawSquare(renderer, x) {
  const scene = new Scene().add(new Mesh(new PlaneGeometry(1, 1).translate(x, 0, 0), new MeshBasicMaterial()))
  scene.background = new Color('blue')
  renderer.setSize(64, 64)
  renderer.render(scene, new OrthographicCamera(-1, 1, 1, -1, -1, 1))
  return readPicture(renderer.domElement)
}

test('pictures from WebGL and native WebGPU can be read and compared', async () => {
  const webgpu = await new WebGPURenderer().init()
  expect(webgpu.backend.isWebGPUBackend).toBe(true)
  const centred = drawSquare(new WebGLRenderer(), 0)
  const shifted = drawSquare(webgpu, 0.5)
  await savePicture('shifted square', shifted)
  expect([coverage(centred), coverage(shifted)]).toEqual([0.25, 0.25])
  expect(pictureDifference(centred, shifted)).toBe(0.25)
})

test('WebGL and WebGPU draw in software, unless SINEW_GPU asks for a real GPU', async () => {
  const name = gpuOf(new WebGLRenderer().getContext())
  const { info } = await navigator.gpu.requestAdapter()
  expect(isSoftware(name), name).toBe(!inject('wantsGpu'))
  expect(info.isFallbackAdapter, info.vendor).toBe(!inject('wantsGpu'))
})

corpusTest('the corpus is served, with a 404 for a file that it lacks', async () => {
  expect(new TextDecoder().decode((await fetchCorpus('gltf/Fox.glb')).subarray(0, 4))).toBe('glTF')
  expect((await fetch('/corpus/gltf/none.glb')).status).toBe(404)
})
