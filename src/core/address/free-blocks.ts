import { sum } from "../common/lists";
import { blockAround, blockSize, type Cidr, compareCidrs, outermost, overlaps } from "./cidr";
import { BITS, type Family } from "./ip";

/** What is left of `space` without `taken`, as the fewest blocks, in address order. */
export function freeBlocks(space: Cidr, taken: readonly Cidr[]): Cidr[] {
  const blocks: Cidr[] = [];
  let next = space.first;
  for (const range of outermost(taken.filter((candidate) => overlaps(candidate, space)))) {
    blocks.push(...blocksBetween(space.family, next, range.first - 1n));
    next = range.last + 1n;
  }
  return [...blocks, ...blocksBetween(space.family, next, space.last)];
}

/** The lowest block of the given length that lies in one of `spaces` and touches nothing taken. */
export function findFreeBlock(spaces: readonly Cidr[], taken: readonly Cidr[], prefix: number): Cidr | undefined {
  for (const space of spaces) {
    const room = freeBlocks(space, taken).find((block) => block.prefix <= prefix);
    if (room) return blockAround(room.family, room.first, prefix);
  }
  return undefined;
}

/** Cuts a block of the given length from the smallest free block that holds it, so that larger ones stay whole. */
export function cutBlock(free: readonly Cidr[], prefix: number): { block: Cidr; rest: Cidr[] } | undefined {
  const [room] = free
    .filter((block) => block.prefix <= prefix)
    .sort((a, b) => b.prefix - a.prefix || compareCidrs(a, b));
  if (!room) return undefined;
  const block = blockAround(room.family, room.first, prefix);
  return { block, rest: free.flatMap((other) => (other === room ? freeBlocks(room, [block]) : other)) };
}

/** How many blocks of the given length the free blocks hold. */
export function countBlocks(free: readonly Cidr[], prefix: number): number {
  return sum(free.map((block) => Math.floor(2 ** (prefix - block.prefix))));
}

/** Joins blocks that follow one another. */
export function adjacentRuns(blocks: readonly Cidr[]): Cidr[][] {
  const joined: Cidr[][] = [];
  for (const block of blocks) {
    const current = joined.at(-1);
    if (current && current.at(-1)!.last + 1n === block.first) current.push(block);
    else joined.push([block]);
  }
  return joined;
}

/** The fewest blocks that hold just the addresses from `first` to `last`. */
export function blocksBetween(family: Family, first: bigint, last: bigint): Cidr[] {
  const blocks: Cidr[] = [];
  for (let start = first; start <= last; start = blocks.at(-1)!.last + 1n) {
    const fits = (size: bigint): boolean => start % size === 0n && start + size - 1n <= last;
    let prefix = BITS[family];
    while (prefix > 0 && fits(blockSize(family, prefix - 1))) prefix--;
    blocks.push(blockAround(family, start, prefix));
  }
  return blocks;
}
