// Run under Node's permission model with leave only to read, so a write, a process or a native add-on throws.
import assert from "node:assert/strict"
import { setImmediate } from "node:timers/promises"

// Effect keeps a registry on globalThis, and Node defines some globals on first use. Neither is ours.
await import("effect")

const observe = async () => {
  await setImmediate()
  return {
    globals: Reflect.ownKeys(globalThis),
    listeners: process.eventNames().map((name) => [name, process.listenerCount(name)]),
    environment: { ...process.env },
    // The requests that read the modules' own files may still be closing.
    running: process.getActiveResourcesInfo().filter((name) => !name.includes("Req")),
    exitCode: process.exitCode,
  }
}

const before = await observe()
await import("dochygiene")
assert.deepEqual(await observe(), before)
