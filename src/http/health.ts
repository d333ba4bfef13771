import type { HttpRoute } from "./route.js";
import { respond } from "./server.js";

/** `/healthz` says that the process runs. `/readyz` says whether each thing that it needs does. */
export function healthRoutes(checks: () => Record<string, boolean>): HttpRoute[] {
  return [
    { method: "GET", path: "/healthz", handle: (_, response) => respond(response, 200, { alive: true }) },
    {
      method: "GET",
      path: "/readyz",
      handle(_, response) {
        const results = checks();
        const ready = Object.values(results).every(Boolean);
        respond(response, ready ? 200 : 503, { ready, checks: results });
      },
    },
  ];
}
