export { claimModes } from "./claim.js";
export { cniAgentAmong, isCniAgent } from "./cni.js";
export { eventFacts, type ObjectEvent } from "./event.js";
export { nodeFacts } from "./node.js";
export { isOptedOut, OPT_OUT_ANNOTATION } from "./opt-out.js";
export { podFacts } from "./pod.js";
