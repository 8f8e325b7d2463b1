// The list of queries. It follows new output, unless the reader has scrolled back.

import { part } from "../dom.ts";
import type { Entry } from "./entry.ts";

const MOST_ENTRIES = 200;
const MOST_WEIGHT = 1_000_000;

export class Transcript {
  readonly #scroller = part("transcript", HTMLElement);
  readonly #list = part("entries", HTMLElement);
  #entries: Entry[] = [];
  #isFollowing = true;

  constructor() {
    const scroller = this.#scroller;
    let lastTop = 0;
    scroller.addEventListener("scroll", () => {
      const isAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 8;
      if (isAtEnd || scroller.scrollTop < lastTop) this.#isFollowing = isAtEnd;
      lastTop = scroller.scrollTop;
    });
    const sizes = new ResizeObserver(() => {
      if (this.#isFollowing) this.follow();
    });
    sizes.observe(scroller);
    sizes.observe(this.#list);
  }

  add(entry: Entry): void {
    let weight = 0;
    const kept = this.#entries.slice(1 - MOST_ENTRIES).reverse().filter(({ output }) => (weight += output.weight) < MOST_WEIGHT);
    this.#keep(kept.reverse());
    this.#entries.push(entry);
    this.#list.append(entry.element);
    this.follow();
  }

  /** Removes the queries that have ended. */
  clear(): void {
    this.#keep(this.#entries.filter(({ element }) => element.dataset.outcome === undefined));
  }

  follow(): void {
    this.#isFollowing = true;
    this.#scroller.scrollTop = this.#scroller.scrollHeight;
  }

  /** A screen reader waits for a busy transcript to settle. */
  set isBusy(isBusy: boolean) {
    this.#list.ariaBusy = String(isBusy);
  }

  #keep(entries: Entry[]): void {
    for (const entry of this.#entries) if (!entries.includes(entry)) entry.element.remove();
    this.#entries = entries;
  }
}
