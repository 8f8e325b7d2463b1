// The View menu, and the divider between the program and the queries.

import { onClick, part } from "../dom.ts";
import type { Settings } from "../storage/settings.ts";

const THEMES = ["system", "light", "dark"];
const within = (least: number, value: number, most: number): number => Math.max(least, Math.min(value, most));

export function setUpView(settings: Settings): void {
  const root = document.documentElement;
  const [panes, divider] = [part("panes", HTMLElement), part("divider", HTMLElement)];
  const size = (): number => within(70, Number(settings.get("size")) || 100, 250);
  const split = (): number => within(15, Number(settings.get("split")) || 50, 85);
  const isStacked = (): boolean => divider.offsetWidth > divider.offsetHeight;

  function apply(): void {
    const theme = THEMES.find((name) => name === settings.get("theme")) ?? "system";
    root.dataset.theme = theme;
    for (const name of THEMES) part(`theme-${name}`, HTMLElement).ariaPressed = String(name === theme);
    root.style.setProperty("--size", String(size() / 100));
    if (settings.get("split")) panes.style.setProperty("--split", `${split()}%`);
    divider.ariaValueNow = String(split());
    divider.ariaOrientation = isStacked() ? "horizontal" : "vertical";
  }

  function set(setting: "theme" | "size" | "split", value: string | number): void {
    settings.set(setting, String(value));
    apply();
  }

  for (const name of THEMES) onClick(`theme-${name}`, () => set("theme", name));
  onClick("larger", () => set("size", size() + 15));
  onClick("smaller", () => set("size", size() - 15));

  divider.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    divider.setPointerCapture(event.pointerId);
  });
  divider.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (!divider.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = panes.getBoundingClientRect();
    set("split", Math.round(1000 * (isStacked() ? (clientY - top) / height : (clientX - left) / width)) / 10);
  });
  divider.addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -5, ArrowUp: -5, ArrowRight: 5, ArrowDown: 5 }[key];
    if (step !== undefined) set("split", split() + step);
  });
  addEventListener("resize", apply);
  apply();
}
