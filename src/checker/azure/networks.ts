import type { Subnet, Vnet } from "../../core/model/network";
import { keyOf } from "../../core/model/resource-key";
import { knownItems, Unknown, type Values } from "../../core/model/value";
import { type Instance, textOf } from "../terraform/instance";
import type { Fields } from "./fields";
import { ip, range, region, text } from "./formats";
import { readSubnetSettings, readVnetSettings } from "./network-settings";
import { pointerById, pointerByName } from "./pointers";
import { emptyVnet, externalSubnet, newSubnet, type Registries, requiredPointer } from "./registries";
import { idText } from "./resource-ids";
import { fromPool } from "./rule-addresses";
import { parentKey, type Source } from "./source";

export function readNetworks(source: Source, registries: Registries): void {
  const { vnets, subnets } = registries;
  const dnsUpdaters = new Map<string, Instance | undefined>();
  for (const fields of source.each("azurerm_virtual_network")) {
    readVnet(source, registries, fields);
    dnsUpdaters.set(fields.path, fields.updaterOf("dns_servers"));
  }
  for (const fields of source.each("declared_network")) readDeclaredVnet(registries, fields);

  for (const fields of source.each("azurerm_virtual_network_dns_servers")) {
    const vnet = vnets.resolve(requiredPointer(fields, "virtual_network_id", "vnet"));
    const updater = dnsUpdaters.get(vnet.path);
    vnet.dnsServers = updater
      ? [new Unknown(fields.path, `${updater.address} sets the DNS servers of VNet "${vnet.label}" too`)]
      : fields.list("dns_servers", ip);
    if (!fields.repetition) vnet.dnsServersResource = { path: fields.path };
  }
  for (const fields of source.each("azurerm_subnet", "deployed_subnet")) {
    const vnet = vnets.resolve(
      pointerById(fields, "parent_id", "vnet") ?? pointerByName(fields, "virtual_network_name", "vnet"),
    );
    const resource = source.resource(fields, "subnet", parentKey(vnet));
    const subnet = subnets.add(newSubnet(resource, { vnet, inline: false, ...readSubnet(fields) }), fields.instance);
    attachNamed(registries, subnet, fields, "security_group");
  }
  for (const fields of source.each("declared_subnet")) {
    if (fields.has("vnet_id")) readDeclaredSubnet(registries, fields);
  }
}

function readVnet(source: Source, registries: Registries, fields: Fields): void {
  const vnet: Vnet = {
    ...emptyVnet(source.resource(fields, "VNet")),
    location: fields.required("location", region),
    settings: readVnetSettings(fields),
    addressSpace: rangesOrPool(fields, "address_space"),
    dnsServers: fields.list("dns_servers", ip),
    hasInlineSubnets: fields.owns("subnet"),
    hasInlineDnsServers: fields.owns("dns_servers"),
  };
  registries.vnets.add(vnet, fields.instance);

  for (const inline of fields.blocks("subnet")) {
    const named = source.named(inline, "subnet", parentKey(vnet));
    const key = keyOf(`${idText(fields.instance)}/subnets/${textOf(inline.term("name")) ?? named.label}`);
    const resource = { ...named, key, resourceGroup: vnet.resourceGroup, managed: true };
    const subnet = registries.subnets.add(newSubnet(resource, { vnet, inline: true, ...readSubnet(inline) }));
    attachNamed(registries, subnet, inline, "security_group");
  }
}

function readSubnet(fields: Fields): Pick<Subnet, "prefixes" | "delegations" | "keepsAddedDelegation" | "settings"> {
  return {
    settings: readSubnetSettings(fields),
    prefixes: rangesOrPool(fields, "address_prefixes"),
    keepsAddedDelegation: fields.instance.ignoresChanges("delegation"),
    delegations: fields
      .blocks("delegation")
      .flatMap((delegation) => delegation.blocks("service_delegation"))
      .map((service) => service.required("name", text)),
  };
}

/** Without ranges of its own, a VNet or subnet gets them from an IP address pool during apply. */
function rangesOrPool(fields: Fields, name: string): Vnet["addressSpace"] {
  if (fields.term(name) !== undefined) return fields.list(name, range);
  return [fields.has("ip_address_pool") ? fromPool(fields, name, fields.instance) : fields.required(name, range)];
}

/** A declaration describes a VNet that the app does not hold. If the app holds the VNet, the resource wins. */
function readDeclaredVnet({ vnets }: Registries, fields: Fields): void {
  const vnet = vnets.resolve(requiredPointer(fields, "id", "vnet"));
  const addressSpace = fields.list("address_space", range);
  const dnsServers = fields.list("dns_servers", ip);
  if (fields.has("isolated")) vnet.isIsolated = true;
  if (vnet.managed) return;
  vnet.location = fields.optional("location", region) ?? vnet.location;
  if (addressSpace.length > 0) vnet.addressSpace = union(knownItems(vnet.addressSpace), addressSpace);
  if (fields.has("dns_servers")) vnet.dnsServers = dnsServers;
}

function union<T extends { text: string }>(known: T[], more: Values<T>): Values<T> {
  return [...known, ...more.filter((item) => !known.some((other) => "text" in item && other.text === item.text))];
}

function readDeclaredSubnet(registries: Registries, fields: Fields): void {
  const { subnets, vnets } = registries;
  const pointer = requiredPointer(fields, "id", "subnet");
  const prefixes = fields.list("address_prefixes", range);
  if (subnets.find(pointer)) return;
  const vnet = vnets.resolve(requiredPointer(fields, "vnet_id", "vnet"));
  const subnet = subnets.describeExternal({ ...pointer, target: undefined }, (resource, unknown) =>
    externalSubnet(resource, unknown, vnet),
  );
  subnet.prefixes = prefixes;
  attachNamed(registries, subnets.add(subnet), fields, "security_group_id");
}

/** For the subnets that name their attachments themselves: inline, azapi, deployed and declared ones. */
function attachNamed(registries: Registries, subnet: Subnet, fields: Fields, securityGroupAttribute: string): void {
  const table = pointerById(fields, "route_table_id", "routeTable");
  const group = pointerById(fields, securityGroupAttribute, "securityGroup");
  const gateway = pointerById(fields, "nat_gateway_id", "natGateway");
  const doubt = fields.updaterOf("nat_gateway_id") && gateway?.doubt;
  if (gateway) subnet.natGateway = doubt ?? registries.natGateways.resolve(gateway);
  if (table) subnet.routeTable = registries.routeTables.resolve(table);
  if (group) subnet.securityGroup = registries.securityGroups.resolve(group);
}
