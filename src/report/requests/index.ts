import type { Model } from "../../model/model";
import type { CoveredNetwork } from "../coverage";
import type { HubRequest } from "../data";
import { dnsPortRequests, returnRouteRequests } from "./dns";
import { egressRequests } from "./egress";
import { peeringRequests } from "./peering";
import { privateZoneRequests } from "./private-zone";

/** What the network needs and the app does not create. */
export function hubRequests(network: CoveredNetwork, model: Model): HubRequest[] {
  return [
    ...peeringRequests(network),
    ...egressRequests(network, model),
    ...dnsPortRequests(network, model),
    ...returnRouteRequests(network),
    ...privateZoneRequests(network),
  ];
}
