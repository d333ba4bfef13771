export { type ApiClient, type ApiRequest, type ConnectOptions, connect } from "./client.js";
export { ApiError, type ApiErrorKind } from "./error.js";
export { gapOf, mergeGaps } from "./gaps.js";
export * from "./paths.js";
