// What a network is called in a hub, a peer or a firewall policy, where other networks have their names too.
import { type TerraformResource, TerraformStack } from "cdktf";
import type { Construct, IConstruct } from "constructs";
import { cached, memoize } from "../../core/common/memoize";
import { azureName, shortHash } from "../wiring/azure-name";
import { amend } from "./amend";
import { argumentIn } from "./hcl";
import { addIgnoredChange } from "./lifecycle";
import { deployedPath } from "./moves";

export interface NamedNetwork {
  readonly scope: Construct;
  readonly id: string;
  readonly name: string;
}

/** It includes the stack, because networks in different stacks often have the same name. */
export function nameInRemoteNetwork({ scope, name }: NamedNetwork): string {
  return azureName(80, TerraformStack.of(scope).node.id, name);
}

/** For each app, the IDs of the networks that ask for one name under one parent. */
const claims = memoize<IConstruct, Map<string, Set<string>>>(() => new Map());

/**
 * Where several networks ask for one name under one parent, each gets a hash of its construct path added. Networks come
 * and go, and a new name would replace the resource, so one that is deployed keeps the name that it has.
 */
export function keepNameApart(resource: TerraformResource, network: NamedNetwork, parentId: string): void {
  const name = nameInRemoteNetwork(network);
  const claimants = cached(claims(network.scope.node.root), `${parentId} ${name}`.toLowerCase(), () => new Set());
  claimants.add(network.id.toLowerCase());
  amend(resource, (body) => {
    // A name that the user has set is theirs to keep apart.
    if (argumentIn(body, "name") !== name) return;
    if (claimants.size > 1) body.name = azureName(80, name, shortHash(deployedPath(network.scope), 6));
    addIgnoredChange(body, "name");
  });
}

/** A name for what a construct has in a hub. The hash keeps apart paths that differ only in what a name cannot hold. */
export function nameAfter(construct: Construct): string {
  const path = deployedPath(construct);
  return azureName(80, path, shortHash(path, 4));
}
