import { defineConfig } from "vitest/config";

const MINUTE = 60_000;

// A config of its own keeps these out of `npm test`: they start a real node.
export default defineConfig({
  test: { include: ["test/kind/*.test.ts"], testTimeout: 10 * MINUTE, hookTimeout: 10 * MINUTE },
});
