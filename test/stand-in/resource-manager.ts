import { ArmError } from "./arm-error";
import { answer, ArmRequest, ArmResponse } from "./endpoints";
import { Kind, kindOf, nameOf } from "./resource-id";
import { Resources } from "./resources";
import { Json } from "./store";

export interface RecordedRequest {
  readonly method: string;
  readonly path: string;
  readonly body?: Json;
  readonly status: number;
  /** Set when the request was refused. */
  readonly errorCode?: string;
}

/** The stand-in for Azure Resource Manager, without its transport. */
export class ResourceManager {
  readonly resources = new Resources();

  /** Every request, in the order in which they took effect. */
  readonly requests: RecordedRequest[] = [];

  private readonly delays: { kind: Kind; name?: string; milliseconds: number }[] = [];

  /** The PUTs for one kind of resource, or for one name of that kind, with their bodies as sent. */
  puts(kind: Kind, name?: string): RecordedRequest[] {
    return this.requests.filter(({ method, path }) => method === "PUT" && matches(path, kind, name));
  }

  /** Holds back later PUTs: until the delay is over, they have no effect and no answer. */
  slowDown(kind: Kind, milliseconds: number, name?: string): void {
    this.delays.push({ kind, name, milliseconds });
  }

  async handle(method: string, url: URL, body?: Json): Promise<ArmResponse> {
    // The provider doubles the slash in front of a scope.
    const path = decodeURIComponent(url.pathname).replace(/\/+/g, "/");

    const delay = this.delays.findLast(({ kind, name }) => method === "PUT" && matches(path, kind, name));
    // Unreferenced, so that a request abandoned by its client cannot keep the process alive.
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay.milliseconds).unref());

    const response = this.respond({ method, path, url, body });
    this.requests.push({ method, path, body, status: response.status, errorCode: response.body?.error?.code });
    return response;
  }

  private respond(request: ArmRequest): ArmResponse {
    try {
      return answer(request, this.resources);
    } catch (error) {
      if (!(error instanceof ArmError)) throw error;
      return { status: error.status, body: { error: { code: error.code, message: error.detail } } };
    }
  }
}

function matches(path: string, kind: Kind, name?: string): boolean {
  return kindOf(path) === kind && (name === undefined || nameOf(path) === name);
}
