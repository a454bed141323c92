// The ranges that Azure assigns from an IPAM pool. There may be several, since a raised count can add a prefix.
import { DataResource, Fn, type IResolvable, type TerraformResource, Token, Tokenization } from "cdktf";
import type { Construct } from "constructs";
import { reference } from "./reference";

/** What a VNet or subnet asks of a pool, as the provider takes it. */
export interface PoolRequest {
  readonly id: string;
  readonly numberOfIpAddresses: string;
}

/**
 * The ranges of one VNet or subnet. As text they are its only range, and Terraform fails if it has more. In a list that
 * goes through `spreadRanges`, that text stands for all of them.
 */
export class AssignedRanges implements IResolvable {
  readonly creationStack: string[] = [];
  readonly text = Token.asString(this);
  readonly list = Token.asList({ creationStack: [], resolve: () => this.expression });
  /** Props name the ranges before their resource exists, so `readFrom` sets this. */
  private expression: unknown;

  constructor(readonly request: PoolRequest) {}

  /**
   * A plan that raises the count still shows the old ranges, so rules would miss the new one until a second deploy. The
   * output of a `terraform_data` is unknown in just those plans. As the index into a list of one, it makes the ranges so too.
   */
  readFrom(scope: Construct, resource: TerraformResource): void {
    const pool = (attribute: string): string => reference(resource, `ip_address_pool[0].${attribute}`);
    const allocation = new DataResource(scope, "@allocation");
    allocation.addOverride("input", pool("number_of_ip_addresses"));
    allocation.addOverride("triggers_replace", pool("id"));
    const index = Token.asNumber(Token.asAny(reference(allocation, "output")));
    this.expression = Fn.element([pool("allocated_ip_address_prefixes")], index);
  }

  resolve(): unknown {
    return Fn.one(this.list);
  }
}

class SpreadRanges implements IResolvable {
  readonly creationStack: string[] = [];

  constructor(readonly items: readonly string[]) {}

  resolve(): unknown {
    const lists = this.items.map((item) => assignedRangesIn(item)?.list ?? [item]);
    return lists.length === 1 ? lists[0] : Fn.concat(lists);
  }
}

function assignedRangesIn(text: string): AssignedRanges | undefined {
  const token = Tokenization.reverseString(text).firstToken;
  return token instanceof AssignedRanges && token.text === text ? token : undefined;
}

/** The list for a rule's argument, in which a subnet from a pool has all of its ranges. */
export function spreadRanges(items: readonly string[]): string[] {
  return items.some(assignedRangesIn) ? Token.asList(new SpreadRanges(items)) : [...items];
}

/** The items that `spreadRanges` was given for this list. */
export function unspreadRanges<Item>(list: Item[]): readonly (Item | string)[] {
  const token = Token.isUnresolved(list) ? Tokenization.reverseList(list as string[]) : undefined;
  return token instanceof SpreadRanges ? token.items : list;
}
