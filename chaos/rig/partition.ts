import { once } from "node:events";
import { connect } from "node:net";
import { waitFor } from "../../test/support/cluster/wait.js";
import type { RedisNode } from "./redis-group.js";

/**
 * Cuts the link as a network would, without a word: the master goes on counting a replica that acknowledges nothing,
 * and takes writes for `min-replicas-max-lag`. A frozen replica would read what was sent once it woke, so its place is
 * taken by a connection that throws everything away. That ends with the master. The caller wakes the replica.
 */
export async function cutOff(master: RedisNode, replica: RedisNode): Promise<void> {
  const [, link = ""] = /\bid=(\d+)/.exec(await master.call("CLIENT", "LIST", "TYPE", "replica")) ?? [];
  const [, history, offset] = /master_replid:(\w+).*master_repl_offset:(\d+)/s.exec(await master.replication()) ?? [];
  const sink = connect(master.port, "127.0.0.1").on("error", () => undefined);
  for (const command of [
    `AUTH ${master.password}`,
    `REPLCONF listening-port ${replica.port}`,
    `PSYNC ${history} ${Number(offset) + 1}`,
  ]) {
    sink.write(`${command}\r\n`);
    await once(sink, "data");
  }
  sink.resume().unref();
  await waitFor("the sink to be a replica", async () => /slave1:.*state=online/.test(await master.replication()));
  replica.signal("SIGSTOP");
  await master.call("CLIENT", "KILL", "ID", link);
}
