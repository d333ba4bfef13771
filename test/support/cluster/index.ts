import { afterAll, inject } from "vitest";
import { TestCluster } from "./test-cluster.js";

export * from "./standalone.js";

/** The cluster that the files in test/e2e share. They run in parallel: keep to your own namespaces and nodes. */
export function testCluster(): TestCluster {
  const cluster = new TestCluster(inject("cluster"));
  afterAll(() => cluster.clear());
  return cluster;
}
