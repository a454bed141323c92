// From what a user typed to the end that it names.
import { parseCidr, parseLooseCidr } from "../../core/address/cidr";
import { parseIp } from "../../core/address/ip";
import { Malformed } from "../../core/address/parsed";
import { nearest } from "../../core/common/near-miss";
import type { Model } from "../../core/model/model";
import { withoutInstanceKeys } from "../terraform/instance";
import { BadQuestion } from "./bad-question";
import { entriesNamed, entriesOf, type Entry } from "./directory";
import { noSuchEnd, notAnEnd, severalEnds } from "./misses";
import { hostNameTarget, INTERNET, rangeTarget, type Target } from "./targets";

const URL_SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;
const WITH_PORT = /^(?:([\w.-]+)|\[([\da-f:.]+)\]):(\d+)$/i;
/** Digits and dots, or hexadecimal groups, and then perhaps a prefix length. */
const LIKE_AN_ADDRESS = /^(?:\d+\.[\d.]*|[\da-f]*:[\da-f:.]*)(?:[/,\s].*)?$/i;
const LAST_KEY = /\[(?:"(?:[^"\\]|\\.)*"|\d+)\]$/;
/** A dot at the end says that it is a host name, whatever else it looks like. */
const ABSOLUTE_NAME = /^(?:[\w-]+\.)+$/;
/** Every resource type has an underscore, so a host name here has none. */
const HOST_NAME = /^(?!module\.|azurerm|azapi)(?:[a-z\d-]+\.)+[a-z][a-z\d-]+$/;

/** @param isNear Chooses among the stacks that have a resource at the same Terraform address. */
export function findEnd(model: Model, written: string, isNear: (path: string) => boolean): Target {
  const text = written.trim();
  if (text === "") throw new BadQuestion("An end is empty", 'name a resource, an address, a host or "internet"');
  if (text.toLowerCase() === "internet") return INTERNET;

  const sameName = entriesNamed(model, text);
  // A construct whose id is "Default" shares a name with its parent.
  const own = sameName.filter(({ path, target }) => path === text && target);
  const exact = own.length > 0 ? own : sameName;
  if (exact.length === 0) {
    refuseLocator(text);
    if (LIKE_AN_ADDRESS.test(text)) return addressTarget(text);
  }
  const named = exact.length > 0 ? exact : instancesOfBlock(model, text);
  const near = named.filter(({ path }) => isNear(path));
  const [entry, ...others] = near.length > 0 ? near : named;
  if (entry && others.length > 0) throw severalEnds(text, [entry, ...others]);
  if (entry) return targetOf(model, text, entry);

  const name = text.toLowerCase();
  if (ABSOLUTE_NAME.test(name)) return hostNameTarget(model, name.slice(0, -1));
  if (HOST_NAME.test(name) && !resemblesAnEnd(model, name)) return hostNameTarget(model, name);
  throw noSuchEnd(model, text);
}

function refuseLocator(text: string): void {
  if (URL_SCHEME.test(text)) {
    // The URL is not quoted, since it may hold a password or a token.
    const host = URL.canParse(text) ? new URL(text).hostname.replace(/^\[|\]$/g, "") : "";
    throw new BadQuestion("An end is a URL", `give only its host${host && `, ${host},`} and the port on its own`);
  }
  const [, name, ipv6, port] = WITH_PORT.exec(text) ?? [];
  if (port)
    throw new BadQuestion(`The end "${text}" has a port`, `write ${name ?? ipv6}, and give ${port} as the port`);
}

function addressTarget(text: string): Target {
  const strictly = text.includes("/") ? parseCidr(text) : parseIp(text);
  const range = strictly instanceof Malformed ? strictly : parseLooseCidr(text);
  if (range instanceof Malformed) throw new BadQuestion(`The end "${text}" ${range.cause}`, range.fix);
  return rangeTarget(range);
}

/** The instances that an address without its keys stands for. Any key may be right when the keys are unknown. */
function instancesOfBlock(model: Model, text: string): Entry[] {
  const block = withoutInstanceKeys(text);
  return entriesOf(model).filter((entry) =>
    entry.names.some(
      (name) =>
        name.replace(LAST_KEY, "") === text ||
        withoutInstanceKeys(name) === (repetitionOf(entry) === undefined ? text : block),
    ),
  );
}

function repetitionOf({ declarations }: Entry): Entry["declarations"][number]["repetition"] {
  return declarations.find(({ repetition }) => repetition)?.repetition;
}

function targetOf(model: Model, text: string, entry: Entry): Target {
  const repetition = repetitionOf(entry);
  if (repetition) return () => ({ title: text, element: entry, ends: repetition });
  if (!entry.target) throw notAnEnd(model, text, entry);
  return entry.target;
}

/** Whether it is a slip such as `subnet.db` or `shop.cluster`, which any resolver would be asked for in vain. */
function resemblesAnEnd(model: Model, name: string): boolean {
  const dotted = entriesOf(model)
    .filter(({ target }) => target)
    .flatMap(({ names }) => names.map((one) => withoutInstanceKeys(one).toLowerCase().replaceAll("/", ".")));
  const isTail = (one: string): boolean => one.endsWith(name) && /[._]/.test(one.charAt(one.length - name.length - 1));
  const modules = dotted.flatMap((one) => /^module\.[^.]+/.exec(one) ?? []);
  return dotted.some(isTail) || nearest(name, [...dotted, ...modules]) !== undefined;
}
