// The prop hub describes a VNet that someone else owns. If the app holds that VNet too, the two must agree.
import { TerraformStack, Token } from "cdktf";
import type { IConstruct } from "constructs";
import { memoize } from "../../core/common/memoize";
import type { PeeredHub } from "../emit/hub-link";
import { isHubVnet, type NetworkRecord } from "../emit/records";
import { subscriptionOf } from "../input/providers";
import { isDeferred } from "../wiring/known-values";

const networksIn = memoize<IConstruct, Map<string, NetworkRecord>>(() => new Map());

/** A VNet is named by its token, or by a literal ID that holds its group and its name. */
function keyOf(resourceGroupName: string, name: string): string {
  return `${resourceGroupName}/${name}`.toLowerCase();
}

export function noteCreatedNetwork(network: NetworkRecord): void {
  const networks = networksIn(network.scope.node.root);
  networks.set(network.id, network).set(keyOf(network.placement.resourceGroupName, network.name), network);
}

export function contradictionsOf(scope: IConstruct, { vnet, addressSpace, firewall }: PeeredHub): string[] {
  const networks = networksIn(scope.node.root);
  const hub = networks.get(vnet.id) ?? networks.get(keyOf(vnet.resourceGroupName, vnet.name));
  if (!hub || hub.scope === scope || isInOtherSubscription(hub, vnet.id)) return [];
  const fix = (own: string): string =>
    isHubVnet(hub)
      ? `Pass hubVnet in place of hub, or ${own}.`
      : `${own.replace(/^./, (first) => first.toUpperCase())}.`;
  const listed = (ranges: readonly string[]): string => ranges.toSorted().join(", ");

  const isLiteral = ![...addressSpace, ...hub.addressSpace].some(
    (range) => isDeferred(range) || Token.isUnresolved([range]),
  );
  if (isLiteral && listed(addressSpace) !== listed(hub.addressSpace)) {
    return [
      `hub.addressSpace is ${listed(addressSpace)}, but hub ${hub.scope.node.path} has ${listed(hub.addressSpace)}. ${fix("give that network's addressSpace")}`,
    ];
  }
  const policy = isHubVnet(hub) ? hub.estate.hub.parts.firewall?.policy.nameInput : undefined;
  const named =
    firewall && !isDeferred(firewall.firewallPolicyId) ? firewall.firewallPolicyId.split("/").at(-1)! : undefined;
  if (!policy || !named || isDeferred(policy) || named.toLowerCase() === policy.toLowerCase()) return [];
  return [
    `hub.firewallPolicyId names policy "${named}", but the firewall of hub ${hub.scope.node.path} has "${policy}". ${fix("give its firewallPolicy.id")}`,
  ];
}

function isInOtherSubscription({ scope, placement }: NetworkRecord, id: string): boolean {
  const own = subscriptionOf(TerraformStack.of(scope), placement.provider);
  const named = id.split("/")[2];
  return own !== undefined && named !== undefined && !isDeferred(named) && named.toLowerCase() !== own;
}
