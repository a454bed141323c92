import type { Arguments, Instance, Opaque, Origin, Term } from "../../terraform/instance";

/** Presents an azapi instance, a child in its body, or an Automatic cluster as the equivalent azurerm instance. */
export class AzurermView implements Instance {
  readonly mode: Instance["mode"];
  readonly address: string;
  readonly origin: Origin;
  readonly stack: string;
  readonly hasPlan: boolean;
  readonly uncounted: boolean;
  readonly unknownCount: Opaque | undefined;
  readonly outOfView = undefined;
  private shaped: Arguments | undefined;

  /**
   * @param shape Is called on first use, because the body may refer to resources that refer to this instance's ID.
   * @param id Is given only for a child in the original's body.
   */
  constructor(
    readonly original: Instance,
    readonly type: string,
    private readonly shape: () => Arguments,
    private readonly id?: string,
  ) {
    this.mode = original.mode;
    this.address = original.address;
    this.origin = original.origin;
    this.stack = original.stack;
    this.hasPlan = original.hasPlan;
    this.uncounted = original.uncounted;
    this.unknownCount = original.unknownCount;
  }

  get arguments(): Arguments {
    return (this.shaped ??= this.shape());
  }

  attribute(name: string): Term | undefined {
    return name === "id" ? (this.id ?? this.original.attribute(name)) : this.arguments.get(name)?.term;
  }

  planned(name: string): Term | undefined {
    return this.original.planned(name);
  }

  provider(): Instance | undefined {
    return this.original.provider();
  }

  /**
   * At each apply, azurerm resets these arguments to what is written, for example by deleting a subnet that is not
   * listed. azapi does not, so it behaves as if they were in `ignore_changes`.
   */
  ignoresChanges(argument: string): boolean {
    return ["subnet", "route", "security_rule", "dns_servers", "vnet_subnet_id"].includes(argument);
  }

  waitsFor(other: Instance): boolean {
    return this.original.waitsFor(other);
  }

  unreadableReceiver(): Instance | undefined {
    return this.original.unreadableReceiver();
  }

  lookedUp(): readonly Instance[] {
    return this.original.lookedUp();
  }
}
