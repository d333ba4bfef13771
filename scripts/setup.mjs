// Makes a fresh checkout runnable: installs the locked packages if they are missing or outdated, then builds.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("..", import.meta.url);
const packagesIn = (file) => JSON.parse(readFileSync(new URL(file, root), "utf8")).packages;

function installed() {
  try {
    const present = packagesIn("node_modules/.package-lock.json");
    return Object.entries(packagesIn("package-lock.json")).every(
      ([path, locked]) => path === "" || locked.optional || present[path]?.version === locked.version,
    );
  } catch {
    return false;
  }
}

if (!installed()) {
  // Standard input is left alone: it may hold commands for the terminal chat.
  const { status } = spawnSync("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], {
    cwd: fileURLToPath(root),
    stdio: ["ignore", 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
}

await import("./build.mjs");
