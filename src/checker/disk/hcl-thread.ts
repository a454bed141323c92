// The command loads this file before all others, so it imports nothing of the checker.
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";

const TIME_LIMIT_SECONDS = 60;

// The thread's code is plain JavaScript in a string, so that it runs both from the bundles and from the TypeScript
// source. It starts the package's WebAssembly as the package's own entry point does, which takes half as long again
// because it loads fs-extra and waits on timers. So it relies on where the package keeps two files.
const THREAD = `
  const { port, answered, files, v8Flags } = require("node:worker_threads").workerData;
  const answer = (reply) => {
    port.postMessage(reply);
    Atomics.add(answered, 0, 1);
    Atomics.notify(answered, 0);
  };
  process.on("uncaughtException", (error) => answer({ failure: String(error?.message ?? error) }));

  require(files.goRuntime);
  const wasm = require("node:zlib").gunzipSync(require("node:fs").readFileSync(files.wasm), { chunkSize: 2 ** 24 });
  // Once a flag has changed, Node compiles its own modules afresh. So this comes after they are loaded.
  for (const flag of v8Flags) require("node:v8").setFlagsFromString(flag);
  const parser = (globalThis.__parse_terraform_config_wasm__ = {});
  const go = new Go();
  go.run(new WebAssembly.Instance(new WebAssembly.Module(wasm), go.importObject));

  port.on("message", (text) => {
    let reply = { failure: "it stopped" };
    parser.parse("", text, (failure, json) => (reply = failure ? { failure } : { json }));
    answer(reply);
  });
`;

export interface Reply {
  readonly json?: string;
  readonly failure?: string;
}

/**
 * The parser sets globals and may crash, so it runs in a worker thread. The main thread blocks until it answers.
 */
export class ParserThread {
  private readonly channel = new MessageChannel();
  /** How many replies have been sent. */
  private readonly answered = new Int32Array(new SharedArrayBuffer(4));
  private sent = 0;
  private received = 0;
  private readonly worker: Worker;

  /** @param v8Flags Set before the parser is compiled. They apply to the whole process. */
  constructor(v8Flags: readonly string[] = []) {
    const { port2: port } = this.channel;
    const files = {
      goRuntime: require.resolve("@cdktn/hcl2json/wasm/bridge_wasm_exec.js"),
      wasm: require.resolve("@cdktn/hcl2json/main.wasm.gz"),
    };
    this.worker = new Worker(THREAD, {
      eval: true,
      // The worker inherits no options, because a loader such as tsx would only slow it down. Its standard error is
      // captured, because the parser is Go code that prints its own stack traces.
      execArgv: [],
      env: {},
      stderr: true,
      workerData: { port, answered: this.answered, files, v8Flags },
      transferList: [port],
    });
    this.worker.unref();
  }

  get owesReplies(): boolean {
    return this.received < this.sent;
  }

  /** Returns at once, so the caller can prepare the next text meanwhile. */
  send(text: string): void {
    this.channel.port1.postMessage(text);
    this.sent++;
  }

  /** Replies come in the order in which the texts were sent. */
  nextReply(): Reply {
    // The notification of the previous answer may come late, and wake this thread with nothing to read.
    while (Atomics.wait(this.answered, 0, this.received, TIME_LIMIT_SECONDS * 1000) === "ok") continue;
    this.received++;
    const reply = receiveMessageOnPort(this.channel.port1)?.message as Reply | undefined;
    return reply ?? { failure: `no answer in ${TIME_LIMIT_SECONDS} seconds` };
  }

  stop(): void {
    this.channel.port1.close();
    void this.worker.terminate();
  }
}
