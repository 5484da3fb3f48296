import fc from 'fast-check'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { expectRefusal } from '../support/close'
import { slide, xOf } from '../support/one-bone'

/** The library as a page first meets it, with no memory yet. */
async function fresh() {
  vi.resetModules()
  return {
    ...(await import('../../src/core/index')),
    ...(await import('../../src/core/memory/block')),
    ...(await import('../../src/kernel/heap')),
  }
}

afterEach(() => vi.unstubAllGlobals())

test('blocks are aligned, zeroed and apart, and freed memory joins up again', async () => {
  const { Block, kernelInfo } = await fresh()
  const first = new Block(4)
  first.free()
  const step = fc.record({ size: fc.integer({ min: 0, max: 300 }), free: fc.option(fc.nat(), { freq: 2 }) })
  fc.assert(
    fc.property(fc.array(step, { maxLength: 80, size: 'max' }), (steps) => {
      const live = []
      steps.forEach(({ size, free }, i) => {
        if (free !== null) return live.splice(free % (live.length || 1), 1)[0]?.block.free()
        const block = new Block(size)
        expect(block.address % 4).toBe(0)
        expect(block.floats.length).toBeGreaterThanOrEqual(size)
        expect(block.floats.some(Boolean)).toBe(false)
        block.floats.fill(i + 1)
        live.push({ block, mark: i + 1 })
      })
      for (const { block, mark } of live) expect(block.floats.every((word) => word === mark)).toBe(true)
      expect(kernelInfo().bytesInUse).toBe(live.reduce((sum, { block }) => sum + block.floats.byteLength, 0))
      for (const { block } of live) block.free()
      const whole = new Block(30_000)
      expect(whole.address).toBe(first.address)
      whole.free()
    }),
    { seed: 7, numRuns: 60 },
  )
})

test('a freed block in the middle is used again', async () => {
  const { Block } = await fresh()
  const [, middle] = [new Block(8), new Block(8), new Block(8)]
  middle.free()
  expect([new Block(4).address, new Block(4).address]).toEqual([middle.address, middle.address + 4])
})

test('more than the memory can ever hold is refused, and takes nothing', async () => {
  const { Block, kernelInfo } = await fresh()
  expectRefusal(() => new Block(2 ** 29), 'limit-exceeded', /2 GiB/)
  expect(kernelInfo().bytesInUse).toBe(0)
})

function blockedWebAssembly() {
  const { Memory, Instance, CompileError } = WebAssembly
  function Module() {
    throw new CompileError('Wasm code generation disallowed by embedder')
  }
  return { Memory, Instance, Module }
}

test.each([
  ['WebAssembly', () => WebAssembly, 'webassembly'],
  ['compilation blocked', blockedWebAssembly, 'typescript'],
  ['no WebAssembly at all', () => undefined, 'typescript'],
])('with %s, a skeleton plays on while the memory grows', async (_, host, kind) => {
  const { Block, Clip, heap, kernelInfo, Rig, Skeleton } = await fresh()
  vi.stubGlobal('WebAssembly', host())
  const skeleton = new Skeleton(new Rig({ bones: [{ name: 'bone' }] }))
  skeleton.play(new Clip({ channels: [slide('bone', [0, 10])] }))
  skeleton.animate(0.25)
  expect(xOf(skeleton)).toBe(2.5)
  expect(kernelInfo().kind).toBe(kind)

  const before = heap.f32.length
  new Block(before * 2).floats.fill(NaN)
  expect(heap.f32.length).toBeGreaterThan(before * 2)
  expect(xOf(skeleton)).toBe(2.5)
  skeleton.animate(0.5)
  expect(xOf(skeleton)).toBe(5)
})

test('choosing the twin first never compiles anything', async () => {
  const { kernelInfo, selectKernel } = await fresh()
  const Module = vi.fn()
  vi.stubGlobal('WebAssembly', { Memory: WebAssembly.Memory, Module })
  selectKernel('typescript')
  expect(kernelInfo().kind).toBe('typescript')
  expect(Module).not.toHaveBeenCalled()
})

test.each(['webassembly', 'typescript'])('16,384 bones, 2,048 deep, all move in %s', async (kind) => {
  const { Clip, Rig, selectKernel, Skeleton } = await fresh()
  selectKernel(kind)
  const bones = Array.from({ length: 16_384 }, (_, i) => ({ parent: i % 2048 ? i - 1 : -1 }))
  const skeleton = new Skeleton(new Rig({ bones }))
  skeleton.play(new Clip({ channels: bones.map((_, bone) => slide(bone, [0, 1])) }))
  skeleton.animate(0.25)
  expect([0, 2047, 2048, 16_383].map((bone) => xOf(skeleton, bone))).toEqual([0.25, 512, 0.25, 512])
})

test('one bone more, or one level deeper, is refused', async () => {
  const { Rig } = await fresh()
  expectRefusal(() => new Rig({ bones: new Array(16_385) }), 'limit-exceeded', /16385.*16384/)
  const chain = Array.from({ length: 2049 }, (_, i) => ({ parent: i - 1 }))
  expectRefusal(() => new Rig({ bones: chain }), 'limit-exceeded', /2049.*2048/)
})

/** Has the host refuse to grow the kernel's memory past this many bytes. */
function limitMemory(bytes) {
  const { grow } = WebAssembly.Memory.prototype
  const spy = vi.spyOn(WebAssembly.Memory.prototype, 'grow').mockImplementation(function (pages) {
    if (this.buffer.byteLength + pages * 65_536 > bytes) throw new RangeError('Refused.')
    return grow.call(this, pages)
  })
  onTestFinished(() => spy.mockRestore())
}

test('where the host refuses room to spare, the memory grows exactly; past that, the error is ours', async () => {
  const { Block } = await fresh()
  limitMemory(8 * 2 ** 20)
  expect(new Block(1.75 * 2 ** 20).floats).toHaveLength(1.75 * 2 ** 20)
  expectRefusal(() => new Block(2 ** 19), 'limit-exceeded', /can't grow/)
})

test('a character or crowd that is refused leaves nothing behind, and the stage goes on', async () => {
  const { Block, kernelInfo } = await fresh()
  const { Stage } = await import('../../src/three/index')
  const { boneModel, ramp } = await import('../support/one-bone')
  limitMemory(2 ** 20)
  const stage = new Stage()
  const first = stage.spawn(boneModel())
  first.play(ramp)
  stage.animate(0.1)
  let refusals = 0
  // With a little more room each time, so that every allocation gets its turn to fail.
  for (let room = 0; room < 1600; room += 4) {
    const filler = new Block(2 ** 18 - 64 - kernelInfo().bytesInUse / 4 - room)
    const bytes = kernelInfo().bytesInUse
    for (const spawn of [() => stage.spawn(boneModel()), () => stage.spawnCrowd(boneModel(), 9)]) {
      try {
        spawn().dispose()
      } catch (error) {
        expect(error.code).toBe('limit-exceeded')
        refusals++
      }
      stage.animate(0.5)
      expect(kernelInfo().bytesInUse).toBe(bytes)
    }
    filler.free()
  }
  expect(refusals).toBeGreaterThan(100)
  expect(xOf(first)).toBe(5)
})

test('a crowd that grows bit by bit gets as large as one that is made at once', async () => {
  await fresh()
  const { Stage } = await import('../../src/three/index')
  const { rope } = await import('../crowd/figures')
  limitMemory(32 * 2 ** 20)
  const stage = new Stage()
  stage.spawnCrowd(rope(50), 12_000).dispose()
  const crowd = stage.spawnCrowd(rope(50), 0)
  while (crowd.count < 12_000) crowd.count += 100
  expectRefusal(() => (crowd.count = 20_000), 'limit-exceeded', /can't grow/)
  crowd.play('Sway')
  stage.animate(0.5)
  expect(crowd.boneMatrix(11_999, 'Link49', [])[13]).toBeCloseTo(1.96, 3)
})
