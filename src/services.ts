import type { Config } from "./config/config.js";
import type { Logger } from "./log/logger.js";
import { Queues } from "./queue/queues.js";
import { AuditLog } from "./store/audit.js";
import { Cards } from "./store/cards.js";
import { Chats } from "./store/chats.js";
import type { Store } from "./store/redis.js";
import { Runs } from "./store/runs.js";
import { WorkerRegistry } from "./store/workers.js";

/** What gateways and workers share. Nothing here can reach a chat or a cluster. */
export interface Services {
  config: Config;
  logger: Logger;
  store: Store;
  queues: Queues;
  audit: AuditLog;
  cards: Cards;
  chats: Chats;
  runs: Runs;
  workers: WorkerRegistry;
}

export function createServices(config: Config, store: Store, logger: Logger): Services {
  const audit = new AuditLog(store, config.auditRetention);
  return {
    config,
    logger,
    store,
    audit,
    queues: new Queues(store, logger),
    cards: new Cards(store, audit, logger),
    chats: new Chats(store),
    runs: new Runs(store, audit, logger),
    workers: new WorkerRegistry(store),
  };
}
