import type { PrivateEndpoint } from "@cdktf/provider-azurerm/lib/private-endpoint";
import { TerraformResource, Token } from "cdktf";
import { Construct, type IConstruct } from "constructs";
import { HIGHEST_PORT } from "../../core/model/security";
import { cleanOptions, wrongType } from "../../synth/arguments";
import { declareExpectation } from "../../synth/expectations";
import { declareFact } from "../../synth/facts";
import { declareOpening } from "../emit/declare";
import { deployedPath, formerId } from "../emit/moves";
import { isHubVnet, type NetworkRecord, type OpeningRecord, type SubnetRecord } from "../emit/records";
import { reference } from "../emit/reference";
import { cleanHostOrRange, cleanList, cleanScalar, cleanText, literalName } from "../input/clean";
import { azureName, shortHash } from "../wiring/azure-name";
import { intendedRange, isDeferred, knownRange } from "../wiring/known-values";
import { type Destination, isWebTraffic } from "../wiring/openings";
import { refuseStackCycle } from "./flow-stacks";
import { ALLOW_TO_KEYS } from "./prop-keys";
import type { AllowToOptions } from "./subnet-props";

const HOST_NAME = /^(\*\.)?([a-z\d_-]+\.)+[a-z][a-z\d-]*$/;
const DESTINATIONS =
  'a subnet, a network, a private endpoint, an address, a CIDR range or a host name such as "api.example.com"';

const endpointSubnets = new WeakMap<IConstruct, SubnetRecord>();

/** Lets allowTo() find the subnet of an endpoint that the library has created. */
export function noteEndpoint(endpoint: PrivateEndpoint, subnet: SubnetRecord): void {
  endpointSubnets.set(endpoint, subnet);
}

/** Opens the way from a cluster's pods or from a subnet, and expects the traffic to pass. */
export function allowTo(
  source: Pick<OpeningRecord, "owner" | "network" | "from">,
  given: { readonly name: string; readonly destination: IConstruct | string; readonly options: AllowToOptions },
): void {
  const { owner, network } = source;
  const label = literalName("The flow's name", given.name);
  const what = `allowTo("${label}"):`;
  const { path } = owner.node;
  // Rules of several senders meet in one NSG, and Azure ignores letter case in their names.
  const name = azureName(
    72,
    label,
    formerId(owner) ?? owner.node.id,
    shortHash(`${deployedPath(owner)} ${label.toLowerCase()}`, 4),
  );
  if (network.openings.some((other) => other.name.toLowerCase() === name.toLowerCase())) {
    throw new Error(`${path} already allows a flow "${label}". Choose another name.`);
  }
  const options = cleanOptions(
    `${what} the options argument`,
    given.options,
    '{ ports: ["5432"], priority: 2000 }',
    ALLOW_TO_KEYS,
  );
  const ports = cleanPorts(what, options.ports);
  const protocol = cleanProtocol(what, options.protocol);
  const priority = cleanScalar("priority", options.priority ?? null, "a number from 100 to 4096");
  const to = cleanDestination(what, owner, given.destination);
  if (to.kind === "host" && to.name.startsWith("*") && !isWebTraffic({ protocol, ports })) {
    throw new Error(
      `${what} a firewall matches "${to.name}" only on TCP 80 and 443. For other ports, give the host's whole name.`,
    );
  }

  refuseStackCycle(what, source, to);

  const fact: OpeningRecord["fact"] & Record<string, unknown> = { vnet_id: network.id, flow: `"${label}" of ${path}` };
  declareFact(owner, "declared_opening", fact);
  declareOpening({ ...source, name, to, protocol, ports, priority, subnets: [], fact });
  const ends = typeof given.destination === "string" ? endsOf(to) : [given.destination];
  for (const port of new Set(ports.flatMap((range) => range.split("-")).map(Number))) {
    for (const end of ends) {
      declareExpectation(owner, "reachable", {
        from: owner,
        to: end,
        port,
        protocol: protocol === "Tcp" ? "tcp" : "udp",
      });
    }
  }
}

/** A dot at its end keeps a host's name from being taken for a resource's. */
function endsOf(to: Destination<SubnetRecord>): readonly string[] {
  if (to.kind === "host") return [`${to.name.replace("*", "any")}.`];
  return to.kind === "ranges" ? to.ranges : [to.subnet.path];
}

/** They must be literal, since each is traced. */
function cleanPorts(what: string, given: string[]): string[] {
  const expected = `a literal port from 1 to ${HIGHEST_PORT}, or a range such as "8080-8089"`;
  const ports = cleanList(`${what} ports`, given, (item, value) => {
    const port = cleanText(item, value, "443");
    const [first = NaN, last = first] = /^\d+(-\d+)?$/.test(port) ? port.split("-").map(Number) : [];
    if (!(first >= 1 && first <= last && last <= HIGHEST_PORT)) throw wrongType(item, port, expected);
    return first === last ? `${first}` : `${first}-${last}`;
  });
  if (ports.length === 0) throw new Error(`${what} ports is missing or empty. Give at least one, as in ["443"].`);
  return [...new Set(ports)];
}

function cleanProtocol(what: string, given: string | undefined): OpeningRecord["protocol"] {
  const word = cleanText(`${what} protocol`, given ?? "Tcp", "Tcp");
  const protocol = (["Tcp", "Udp"] as const).find((known) => known.toLowerCase() === word.toLowerCase());
  if (!protocol) throw wrongType(`${what} protocol`, word, '"Tcp" or "Udp". For both, call allowTo() twice');
  return protocol;
}

function cleanDestination(what: string, owner: Construct, given: IConstruct | string): Destination<SubnetRecord> {
  if (typeof given === "string") return destinationNamed(what, given);
  if (!Construct.isConstruct(given)) throw wrongType(`${what} the destination`, given, DESTINATIONS);
  if (given.node.root !== owner.node.root) {
    throw new Error(`${what} ${given.node.path} belongs to another app. Give its range or its host name.`);
  }
  const home = endpointSubnets.get(given);
  if (home && TerraformResource.isTerraformResource(given)) {
    return {
      kind: "subnet",
      subnet: home,
      address: reference(given, "private_service_connection[0].private_ip_address"),
    };
  }
  const { _record: record } = given as { _record?: SubnetRecord | NetworkRecord };
  if (record && "cidr" in record) return { kind: "subnet", subnet: record };
  if (record && isHubVnet(record)) {
    throw new Error(
      `${what} ${given.node.path} is a hub, whose firewall and gateway answer nothing. Give one of its subnets.`,
    );
  }
  if (record && !Token.isUnresolved(record.addressSpace)) {
    return { kind: "ranges", ranges: record.addressSpace.filter((range) => intendedRange(range)?.family !== 6) };
  }
  throw new Error(
    `${what} the addresses of ${given.node.path} are not known. Give ${DESTINATIONS}. For a cluster, give the subnet of its load balancer or its API server.`,
  );
}

function destinationNamed(what: string, given: string): Destination<SubnetRecord> {
  const text = cleanHostOrRange(`${what} the destination`, given);
  if (isDeferred(text) && !/\/\d+$/.test(text)) {
    throw new Error(
      `${what} the destination is a token, which could be a name or a range. Write a name as a literal. End a range in its literal prefix length, or give its subnet.`,
    );
  }
  if (isDeferred(text) || knownRange(text)?.family === 4) return { kind: "ranges", ranges: [text] };
  if (knownRange(text))
    throw new Error(
      `${what} "${text}" is IPv6, which Azure Firewall does not carry. Use the subnets' allowOutbound() and allowInbound().`,
    );
  const name = text.toLowerCase().replace(/\.$/, "");
  if (HOST_NAME.test(name)) return { kind: "host", name };
  const meant = intendedRange(text);
  throw wrongType(
    `${what} the destination`,
    text,
    meant ? `a range with no host bits, such as "${meant.text}"` : DESTINATIONS,
  );
}
