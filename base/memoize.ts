/** Stands for `undefined`, so that one look-up tells whether a key is known. */
const NOTHING = Symbol()

/** Computes once per key. With no argument, it is a lazy value. */
export const memoize = <Value, Key = void>(compute: (key: Key) => Value): ((key: Key) => Value) => {
  const known = new Map<Key, Value | typeof NOTHING>()
  return (key) => {
    const found = known.get(key)
    if (found !== undefined) return (found === NOTHING ? undefined : found) as Value
    const value = compute(key)
    known.set(key, value === undefined ? NOTHING : value)
    return value
  }
}
