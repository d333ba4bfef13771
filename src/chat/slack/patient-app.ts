import { App, type ReceiverEvent } from "@slack/bolt";

/**
 * Bolt acknowledges a mention or a direct message on arrival, so a gateway that died then would lose it. This one
 * waits until it is stored or refused. Slack sends an unacknowledged event again, and the repeat finds its card.
 */
export class PatientApp extends App {
  override async processEvent(event: ReceiverEvent): Promise<void> {
    if (event.body.type !== "event_callback") return super.processEvent(event);
    await super.processEvent({ ...event, ack: async () => undefined });
    // The socket may have closed meanwhile.
    await event.ack().catch(() => undefined);
  }
}
