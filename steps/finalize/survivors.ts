/** A deletion, with the files that go and the files that refer to them. */
export interface Departure {
  readonly files: ReadonlyArray<string>
  readonly referrers: ReadonlyArray<string>
}

/**
 * The departures that can go together. One that `isHeldBy` a referrer which stays must stay too, and then its own
 * files are referrers which stay.
 */
export const goingTogether = <D extends Departure>(
  candidates: ReadonlyArray<D>,
  isHeldBy: (departure: D, survivor: string) => boolean,
): ReadonlySet<D> => {
  const going = new Set(candidates)
  const leaving = new Set(candidates.flatMap(({ files }) => files))
  const referredFrom = new Map<string, Array<D>>()
  for (const departure of candidates) {
    for (const referrer of departure.referrers)
      if (!referredFrom.get(referrer)?.push(departure)) referredFrom.set(referrer, [departure])
  }
  const survivors = [...referredFrom.keys()].filter((file) => !leaving.has(file))
  for (let survivor = survivors.pop(); survivor !== undefined; survivor = survivors.pop()) {
    for (const departure of referredFrom.get(survivor) ?? []) {
      if (isHeldBy(departure, survivor) && going.delete(departure))
        for (const file of departure.files) survivors.push(file)
    }
  }
  return going
}
