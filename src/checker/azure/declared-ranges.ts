// The resources other than VNets, hubs and clusters that name address space. Only `size` and the report's map read them.
import type { Cidr } from "../../core/address/cidr";
import type { DeclaredRange } from "../../core/model/declared-range";
import { Unknown, type Values } from "../../core/model/value";
import { type Instance, textOf } from "../terraform/instance";
import { type FieldContext, Fields } from "./fields";
import { is, looseRange, unlessEmpty } from "./formats";
import { nameOf, type Source } from "./source";

type Reader = (fields: Fields) => Values<Cidr>;

interface Declarer {
  readonly type: string;
  readonly kind: DeclaredRange["kind"];
  readonly read: Reader;
  /** Its type in an `azapi_resource`, whose body is not read. */
  readonly azureType?: string;
  /** The attribute of its data source that lists the ranges. */
  readonly lookedUp?: string;
}

const list =
  (name: string): Reader =>
  (fields) =>
    fields.list(name, looseRange);

const single =
  (name: string): Reader =>
  (fields) =>
    [unlessEmpty(fields, name, looseRange) ?? []].flat();

const inBlocks =
  (name: string, read: Reader): Reader =>
  (fields) =>
    fields.blocks(name).flatMap(read);

const all =
  (...readers: Reader[]): Reader =>
  (fields) =>
    readers.flatMap((read) => read(fields));

const overBgp: Reader = ({ path }) => [new Unknown(path, "The ranges that it advertises over BGP are not known")];

/** A site that speaks BGP may list no range, or only its router's address. */
const site =
  (name: string, speaksBgp: (fields: Fields) => boolean): Reader =>
  (fields) => [...list(name)(fields), ...(speaksBgp(fields) ? overBgp(fields) : [])];

const privatePeering: Reader = (fields) =>
  fields.optional("peering_type", is("MicrosoftPeering")) === true ? [] : overBgp(fields);

const hubRoute: Reader = (fields) =>
  fields.optional("destinations_type", is("CIDR")) === false ? [] : list("destinations")(fields);

const natMapping = inBlocks("external_mapping", single("address_space"));

const DECLARERS: readonly Declarer[] = [
  {
    type: "azurerm_network_manager_ipam_pool",
    kind: "ipam-pool",
    read: list("address_prefixes"),
    azureType: "Microsoft.Network/networkManagers/ipamPools",
    lookedUp: "address_prefixes",
  },
  {
    type: "azurerm_network_manager_ipam_pool_static_cidr",
    kind: "allocated",
    read: list("address_prefixes"),
    azureType: "Microsoft.Network/networkManagers/ipamPools/staticCidrs",
  },
  {
    type: "azurerm_local_network_gateway",
    kind: "on-premises",
    read: site("address_space", (fields) => fields.has("bgp_settings")),
    azureType: "Microsoft.Network/localNetworkGateways",
    lookedUp: "address_space",
  },
  {
    type: "azurerm_vpn_site",
    kind: "on-premises",
    read: site("address_cidrs", (fields) => fields.blocks("link").some((link) => link.has("bgp"))),
    azureType: "Microsoft.Network/vpnSites",
  },
  {
    type: "azurerm_point_to_site_vpn_gateway",
    kind: "vpn-clients",
    read: inBlocks("connection_configuration", inBlocks("vpn_client_address_pool", list("address_prefixes"))),
    azureType: "Microsoft.Network/p2sVpnGateways",
  },
  { type: "azurerm_express_route_circuit_peering", kind: "on-premises", read: privatePeering },
  {
    type: "azurerm_express_route_circuit_peering",
    kind: "allocated",
    read: all(single("primary_peer_address_prefix"), single("secondary_peer_address_prefix")),
    azureType: "Microsoft.Network/expressRouteCircuits/peerings",
  },
  { type: "azurerm_express_route_circuit_connection", kind: "allocated", read: single("address_prefix_ipv4") },
  { type: "azurerm_virtual_network_gateway_nat_rule", kind: "allocated", read: natMapping },
  { type: "azurerm_vpn_gateway_nat_rule", kind: "allocated", read: natMapping },
  {
    type: "azurerm_vmware_private_cloud",
    kind: "allocated",
    read: single("network_subnet_cidr"),
    azureType: "Microsoft.AVS/privateClouds",
  },
  { type: "azurerm_virtual_hub", kind: "route", read: inBlocks("route", list("address_prefixes")) },
  { type: "azurerm_virtual_hub_route_table", kind: "route", read: inBlocks("route", hubRoute) },
  { type: "azurerm_virtual_hub_route_table_route", kind: "route", read: hubRoute },
  {
    type: "azurerm_virtual_hub_connection",
    kind: "route",
    read: inBlocks("routing", inBlocks("static_vnet_route", list("address_prefixes"))),
  },
];

export function readDeclaredRanges(source: Source): DeclaredRange[] {
  // No rule judges these values, so a malformed one is only unknown, and gives no finding.
  const context: FieldContext = { malformed: new Map(), argumentsOf: (instance) => source.argumentsOf(instance) };
  const resources = (type: string): Fields[] => source.each(type).map(({ instance }) => new Fields(context, instance));
  const viaAzapi = resources("azapi_resource");
  return DECLARERS.flatMap(({ type, kind, read, azureType, lookedUp }) => {
    const declared = (owners: readonly Fields[], rangesOf: Reader): DeclaredRange[] =>
      owners.flatMap((fields) =>
        rangesOf(fields).map((range) => ({ kind, range, path: fields.path, label: nameOf(fields).label })),
      );
    // A look-up of another root's resource adds nothing to that resource.
    const lookups = source.dataSources(type).filter((lookup) => lookup.lookedUp().length === 0);
    const lookupFields = lookups.map((lookup) => new Fields(context, lookup));
    const unreadBodies = viaAzapi.filter(({ instance }) => azureType && hasAzureType(instance, azureType));
    return [
      ...declared(resources(type), read),
      ...(lookedUp ? declared(lookupFields, planned(lookedUp)) : []),
      ...declared(unreadBodies, ({ path }) => [new Unknown(path, "The ranges in its body are not read")]),
    ];
  });
}

function hasAzureType(instance: Instance, azureType: string): boolean {
  return textOf(instance.arguments.get("type")?.term)?.split("@")[0]?.toLowerCase() === azureType.toLowerCase();
}

function planned(name: string): Reader {
  return (fields) => {
    const term = fields.instance.planned(name) ?? undefined;
    return term === undefined
      ? [new Unknown(fields.path, "Only a plan shows the ranges that it looks up")]
      : fields.listIn(term, name, looseRange);
  };
}
