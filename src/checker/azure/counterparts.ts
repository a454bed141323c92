// Whether a resource that a plan creates is one that it deletes, at another address.
import { groupBy } from "../../core/common/group";
import type { Change, Move } from "../../core/model/change";
import { inDifferentSubscriptions, keyOf } from "../../core/model/resource-key";
import { ifKnown } from "../../core/model/value";
import { type Instance, Opaque } from "../terraform/instance";
import { TERRAFORM_TYPES } from "./resource-ids";

/** The arguments that tell a resource from others of its type. An association has only its subnet. */
const IDENTITY = [
  "name",
  "subnet_id",
  "resource_group_name",
  "virtual_network_name",
  "route_table_name",
  "network_security_group_name",
  "private_dns_zone_name",
  "firewall_policy_id",
];

/** What a plan deletes, indexed for finding the counterpart of what it creates. */
export class Counterparts {
  private readonly byName: ReadonlyMap<string, readonly Change[]>;
  private readonly byType: ReadonlyMap<string, readonly Change[]>;
  private readonly instances: ReadonlyMap<string, Instance>;

  constructor(deleted: readonly Change[], instances: readonly Instance[]) {
    this.byName = groupBy(deleted, (change) => nameKey(change, "before"));
    this.byType = groupBy(deleted, ({ type }) => type);
    this.instances = new Map(instances.map((instance) => [instance.address, instance]));
  }

  /** The same Azure resource. A parent that only the apply will know is no proof of that. */
  same(created: Change): Change | undefined {
    const isNamed = ["name", "subnet_id"].some((argument) => textAt(created, "after", argument));
    return (isNamed ? this.namesakes(created) : []).find((deleted) => agree({ deleted, created }, IDENTITY));
  }

  /** Those of its type and name, under any parent. */
  namesakes(created: Change): Change[] {
    return this.inPlaceOf(created, this.byName.get(nameKey(created, "after")));
  }

  /**
   * VNets or clusters that differ in name, but stand in the same group and on the same addresses. A construct's default
   * name comes from its id, so that is what a new id looks like.
   */
  lookalikes(created: Change): Change[] {
    return this.inPlaceOf(created, this.byType.get(created.type)).filter((deleted) => {
      const move = { deleted, created };
      return agree(move, ["resource_group_name"]) && (created.type !== TERRAFORM_TYPES.vnet || sharesSpace(move));
    });
  }

  private inPlaceOf(created: Change, candidates: readonly Change[] = []): Change[] {
    const id = this.instances.get(created.address)?.attribute("id");
    const region = (change: Change, side: Side): string | undefined =>
      textAt(change, side, "location")?.replace(/ /g, "");
    return candidates.filter((deleted) => {
      const [oldId = ""] = deleted.before("id");
      if (id instanceof Opaque && inDifferentSubscriptions(keyOf(id.text), keyOf(oldId))) return false;
      return [undefined, region(deleted, "before")].includes(region(created, "after"));
    });
  }
}

type Side = "before" | "after";

/** Undefined when only the apply will know it. */
function textAt(change: Change, side: Side, argument: string): string | undefined {
  return ifKnown(change[side](argument))
    ?.map((item) => keyOf(item).text)
    .join();
}

function nameKey(change: Change, side: Side): string {
  return `${change.type} ${textAt(change, side, "name")}`;
}

function agree({ deleted, created }: Move, names: readonly string[]): boolean {
  return names.every((argument) => textAt(deleted, "before", argument) === textAt(created, "after", argument));
}

/** A VNet that draws from an IPAM pool gets its ranges only in the apply. */
function sharesSpace(move: Move): boolean {
  const pool = "ip_address_pool.id";
  if (move.deleted.before(pool).length > 0) return agree(move, [pool]);
  const ranges = ifKnown(move.created.after("address_space")) ?? [];
  return move.deleted.before("address_space").some((range) => ranges.includes(range));
}
