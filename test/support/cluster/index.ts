import { inject } from "vitest";
import { TestCluster } from "./test-cluster.js";

export * from "./standalone.js";

/** The cluster that the files in test/e2e share. They run in parallel: keep to your own namespaces and nodes. */
export function testCluster(): TestCluster {
  return new TestCluster(inject("cluster"));
}
