interface Memory<Key, Value> {
  has(key: Key): boolean
  get(key: Key): Value | undefined
  set(key: Key, value: Value): unknown
}

/** What a map holds for a key, made and stored on first asking. Its closure allocates, so it is not for frames. */
export function remember<Key, Value>(map: Memory<Key, Value>, key: Key, make: () => Value): Value {
  if (!map.has(key)) map.set(key, make())
  return map.get(key) as Value
}
