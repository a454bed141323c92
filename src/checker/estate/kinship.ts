// What the names of two roots' folders say. They never choose a root, and only keep a wrong one from being chosen.
import { rootFolder } from "../../core/common/root-path";

const EXAMPLES = /^(.*?(?:^|\/)(?:example|sample|fixture)s?)(?:\/|$)/i;

/** An example may reuse real names, so it answers only the examples beside it. */
export function mayAnswer(root: string, asker: string): boolean {
  const examplesOf = (one: string): string | undefined => EXAMPLES.exec(rootFolder(one))?.[1];
  return examplesOf(root) === undefined || examplesOf(root) === examplesOf(asker);
}

/**
 * Whether a root is to the asker's environment what the answering root is to another's, as `prod/net` is to `prod/aks`
 * when `dev/net` answers. While it cannot be told what such a root makes, it may be the one that is meant.
 */
export function isNearerTwin(root: string, answering: string, asker: string): boolean {
  const [own, other, asking] = [root, answering, asker].map((one) => rootFolder(one).split(/[/_.-]/)) as [
    string[],
    string[],
    string[],
  ];
  const differences = own.flatMap((word, at) => (word === other[at] ? [] : { word, otherWord: other[at]! }));
  const [difference, second] = differences;
  if (root === asker || own.length !== other.length || !difference || second) return false;
  return asking.includes(difference.word) && !asking.includes(difference.otherWord);
}
