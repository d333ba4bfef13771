import { setTimeout as sleep } from "node:timers/promises";
import { App, type ReceiverEvent } from "@slack/bolt";

/** Slack waits no longer for an acknowledgement. */
const ACK_LIFE_MS = 3000;
const CHECK_MS = 20;

/**
 * Bolt acknowledges a mention or a direct message on arrival, so a gateway that died then would lose it. This one
 * waits until it is stored or refused. Slack sends an unacknowledged event again, and the repeat finds its card.
 */
export class PatientApp extends App {
  private readonly unacknowledged = new Set<ReceiverEvent>();
  private hasHungUp = false;

  override async processEvent(event: ReceiverEvent): Promise<void> {
    const ack: ReceiverEvent["ack"] = async (content) => {
      if (!this.hasHungUp) await event.ack(content);
      this.unacknowledged.delete(event);
    };
    const isHeld = event.body.type === "event_callback";
    this.unacknowledged.add(event);
    try {
      await super.processEvent({ ...event, ack: isHeld ? async () => undefined : ack });
      // The socket may have dropped meanwhile.
      if (isHeld) await ack().catch(() => undefined);
    } finally {
      this.unacknowledged.delete(event);
    }
  }

  /** Call it before closing the socket, through which acknowledgements go. */
  async hangUp(): Promise<void> {
    const deadline = Date.now() + ACK_LIFE_MS;
    while (this.unacknowledged.size > 0 && Date.now() < deadline) await sleep(CHECK_MS);
    this.hasHungUp = true;
  }
}
