import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // These tests mostly wait on servers, so more files than cores can run at once.
    maxWorkers: 4,
    projects: [
      { test: { name: "unit", include: ["test/unit/**/*.test.ts"], testTimeout: 60_000, hookTimeout: 60_000 } },
      {
        test: {
          name: "cluster",
          include: ["test/e2e/**/*.test.ts"],
          globalSetup: ["test/support/cluster/global-setup.ts"],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
