// Archives the classes that a node of target/roomhub.jar loads, which halves the time that a test's hub takes to start.
import { renameSync, rmSync } from "node:fs";
import { CLASS_ARCHIVE, QUICK_START, startCluster } from "./hub.mjs";

// Written aside, since a JVM may crash on half an archive.
const draft = `${CLASS_ARCHIVE}.draft`;
rmSync(draft, { force: true });
const jvm = [...QUICK_START.filter((flag) => !flag.includes(CLASS_ARCHIVE)), `-XX:ArchiveClassesAtExit=${draft}`];
const [node] = await startCluster(1, { jvm, args: ["--admin-port", 0] });
await (await fetch(node.url)).text();
await node.stop();
renameSync(draft, CLASS_ARCHIVE);
