// Why a block that looks free may be taken after all, as sentences.
import { type Cidr, outermost, overlaps } from "../../core/address/cidr";
import { type Claim, rangesOf } from "../../core/capacity/claims";
import type { Model } from "../../core/model/model";
import type { Subnet, Vnet } from "../../core/model/network";
import { shownPath } from "../../core/model/resource";
import { isKnown, Unknown } from "../../core/model/value";
import { listed, texts } from "../rules/wording";
import { holds, ipv4Spaces } from "./host";
import { countAskedBy } from "./pooled";

export function unknownRanges(model: Model, claims: readonly Claim[], host: Vnet | undefined): string[] {
  const hostSpaces = ipv4Spaces(host);
  // Any other subnet lies in a VNet that is avoided whole.
  const subnets = model.subnets.filter(({ vnet }) =>
    vnet.addressSpace.some((space) => !isKnown(space) || hostSpaces.some((own) => overlaps(own, space))),
  );
  // The host's subnets from a pool are counted, so it does not matter where they are.
  const sizeOf = (subnet: Subnet): unknown => (subnet.vnet === host ? countAskedBy(subnet) : undefined);
  const values = [
    ...claims.map(({ range }) => range),
    ...subnets.flatMap((subnet) => sizeOf(subnet) ?? subnet.prefixes),
    ...model.modulesOutOfView,
    host?.otherParts,
  ];
  return [
    ...values.filter((value) => value instanceof Unknown).map((one) => `${shownPath(one.path)}: ${one.explanation}.`),
    ...(host?.managed === false ? [`VNet "${host.label}" is made elsewhere, so it may have more subnets.`] : []),
  ];
}

/** The claims around a new VNet's space that were not counted as taken. */
export function passedOver(claims: readonly Claim[], spaces: readonly Cidr[]): string[] {
  const around = claims.filter(({ range }) => isKnown(range) && spaces.some((space) => overlaps(space, range)));
  const sentence = (matches: (claim: Claim) => boolean, say: (ranges: string) => string): string[] => {
    const ranges = outermost(rangesOf(around.filter(matches)));
    return ranges.length > 0 ? [say(texts(ranges))] : [];
  };
  return [
    ...sentence(
      ({ kind }) => kind === "on-premises",
      (ranges) =>
        `The on-premises range ${ranges} has VNets in it, so it is taken for a summary. Hosts may be anywhere in it.`,
    ),
    ...sentence(
      ({ kind }) => kind === "route",
      (ranges) => `The route for ${ranges} is taken for a summary. Hosts may be anywhere in it.`,
    ),
    ...around
      .filter(({ kind }) => kind === "ipam-pool")
      .map(
        ({ owner }) =>
          `${texts(spaces)} is in IPAM pool "${owner}", which may have handed it out, or may yet. Reserve the new ranges in the pool.`,
      ),
  ];
}

export function copiesOf({ vnets }: Model, host: Vnet, spaces: readonly Cidr[]): string[] {
  const copies = vnets.filter((vnet) => vnet !== host && spaces.some((space) => holds(vnet, space)));
  if (copies.length === 0) return [];
  const paths = listed(copies.map(({ path }) => shownPath(path)));
  return [
    `${paths} has these addresses too, so its subnets count as taken. To leave it out, name only the root that you mean.`,
  ];
}
