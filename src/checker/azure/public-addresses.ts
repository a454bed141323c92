import { addressCount } from "../../core/address/azure-ranges";
import { parseLooseCidr } from "../../core/address/cidr";
import { valid } from "../../core/address/parsed";
import type { AddressUse, PublicAddress } from "../../core/model/network";
import { isKnown, Unknown, type Value } from "../../core/model/value";
import { type Instance, type Opaque, textOf } from "../terraform/instance";
import { Fields } from "./fields";
import { is, keyword, region, unlessEmpty, wholeNumber } from "./formats";
import { resourceAt } from "./referred";
import { resourceOf, type Source } from "./source";

const DEFAULT_PREFIX_LENGTH = 28;

export function addressUseAt(holder: Fields, name: string): AddressUse {
  return {
    source: holder.referent(name)?.instance.origin.path,
    resource: resourceAt(holder, name),
    address: publicAddressAt(holder, name),
  };
}

/** Whether all that is unknown in the term is the address of one public IP or prefix that the app creates. */
export function isOwnAddress({ provenance: { sources = [] } }: Opaque): boolean {
  return sources.length === 1 && isCreated(sources[0]!.instance);
}

function isCreated({ mode, type }: Instance): boolean {
  return mode === "resource" && type.startsWith("azurerm_public_ip");
}

function publicAddressAt(holder: Fields, name: string): Value<PublicAddress> {
  const instance = holder.referent(name)?.instance;
  if (!instance || !isCreated(instance)) {
    return new Unknown(holder.path, `The configuration does not hold the address in ${holder.shown(name)}`);
  }
  if (holder.repetition) return holder.repetition;
  return readPublicAddress(new Fields(holder.context, instance));
}

export function readPublicAddresses(source: Source): PublicAddress[] {
  const all = source.each("azurerm_public_ip", "azurerm_public_ip_prefix");
  return all.filter(({ repetition }) => !repetition).map(readPublicAddress);
}

function readPublicAddress(fields: Fields): PublicAddress {
  const { instance } = fields;
  const length = instance.type.endsWith("_prefix")
    ? (fields.optional("prefix_length", wholeNumber) ?? DEFAULT_PREFIX_LENGTH)
    : 32;
  return {
    ...resourceOf(fields),
    range: valid(parseLooseCidr(textOf(instance.planned("ip_address") ?? instance.planned("ip_prefix")) ?? "")),
    hostName: hostNameOf(fields),
    sku: fields.optional("sku", keyword) ?? "standard",
    ipv6: fields.optional("ip_version", is("IPv6")) ?? false,
    size: isKnown(length) ? addressCount(length) : length,
    drawnFrom: fields.referent("public_ip_prefix_id")?.instance.origin.path,
  };
}

function hostNameOf(fields: Fields): PublicAddress["hostName"] {
  const label = unlessEmpty(fields, "domain_name_label", keyword);
  if (label === undefined || !isKnown(label)) return label;
  const location = fields.required("location", region);
  return isKnown(location) ? `${label}.${location}.cloudapp.azure.com` : location;
}
