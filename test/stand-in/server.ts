import { once } from "node:events";
import { IncomingMessage, ServerResponse } from "node:http";
import { createServer } from "node:https";
import { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { createCertificate } from "./certificate";
import { ArmResponse } from "./endpoints";
import { ResourceManager } from "./resource-manager";

const LOOPBACK = "127.0.0.1";

export interface StandInServer {
  /** Address and port, with no scheme. */
  readonly host: string;
  readonly certificateFile: string;
  stop(): Promise<void>;
}

/** Serves `azure` over HTTPS on a free loopback port, keeping its certificate in `folder`. */
export async function serve(azure: ResourceManager, folder: string): Promise<StandInServer> {
  const { file, cert, key } = await createCertificate(LOOPBACK, folder);
  const server = createServer({ cert, key }, async (request, response) => {
    send(response, await forward(request, azure).catch(standInFailure));
  });
  // Never close an idle connection, which the provider could be about to reuse.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, LOOPBACK), "listening");

  return {
    host: `${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    certificateFile: file,
    async stop() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

async function forward(request: IncomingMessage, azure: ResourceManager): Promise<ArmResponse> {
  const url = new URL(`https://${LOOPBACK}:${request.socket.localPort}${request.url}`);
  const content = await text(request);
  const isJson = content !== "" && request.headers["content-type"]?.includes("json");
  return azure.handle(request.method!, url, isJson ? JSON.parse(content) : undefined);
}

/** Not a 500, which the provider would retry for minutes. */
function standInFailure(error: Error): ArmResponse {
  return { status: 400, body: { error: { code: "StandInFailure", message: error.stack } } };
}

function send(response: ServerResponse, { status, body }: ArmResponse): void {
  response.statusCode = status;
  response.setHeader("content-type", "application/json");
  response.end(body && JSON.stringify(body));
}
