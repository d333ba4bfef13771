export { claimModes } from "./claim.js";
export { cniAgentAmong, isCniAgent } from "./cni.js";
export { eventFacts, type ObjectEvent } from "./event.js";
export { nodeFacts } from "./node.js";
export { CLAIM_TYPE, namespaceFacts, type ObjectType, objectFacts } from "./object.js";
export { isOptedOut, OPT_OUT_ANNOTATION } from "./opt-out.js";
export { claimUser, loadOf, podFacts } from "./pod.js";
export { parseQuantity } from "./quantity.js";
