// The npm package's "roomhub/test".
export { play } from "../testing/play.ts";
