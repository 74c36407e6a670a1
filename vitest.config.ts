import { defineConfig } from "vitest/config"

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/environment.ts"],
    maxWorkers: "100%",
    // Loading Effect again for each file takes longer than most files do.
    isolate: false,
    unstubEnvs: true,
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
})
