import { Redis, type RedisOptions } from "ioredis";

/**
 * Sends the commands of one turn of the event loop in one write. Under load, a write for each was the largest cost of
 * both a gateway and Redis. Unlike `enableAutoPipelining`, no command waits for the replies to an earlier batch.
 */
export class BatchingRedis extends Redis {
  constructor(options: RedisOptions) {
    super({ ...options, replyMapping: "legacy" });
  }

  override sendCommand(...command: Parameters<Redis["sendCommand"]>): unknown {
    const { stream } = this;
    if (this.status === "ready" && stream.writableCorked === 0) {
      stream.cork();
      setImmediate(() => stream.uncork());
    }
    return super.sendCommand(...command);
  }
}
