// What all menus and dialogs do: open under their button, move by arrow keys, and close.

export function setUpMenus(): void {
  for (const menu of document.querySelectorAll<HTMLElement>("[popover]")) {
    const opener = document.querySelector(`[popovertarget="${menu.id}"]`);
    const items = (): HTMLButtonElement[] => [...menu.querySelectorAll<HTMLButtonElement>("button:enabled")];
    menu.addEventListener("beforetoggle", () => {
      const { left = 0, bottom = 0 } = opener?.getBoundingClientRect() ?? {};
      menu.style.setProperty("--left", `${left}px`);
      menu.style.setProperty("--top", `${bottom}px`);
    });
    menu.addEventListener("toggle", ({ newState }) => {
      if (newState === "open") items()[0]?.focus();
    });
    // This comes before the item's own action, which may move the focus.
    menu.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("button:not(.stays)")) menu.hidePopover();
    }, { capture: true });
    menu.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step === undefined) return;
      event.preventDefault();
      const all = items();
      all.at((all.findIndex((item) => item === document.activeElement) + step) % all.length)?.focus();
    });
  }
  for (const closer of document.querySelectorAll("dialog .cancel")) {
    closer.addEventListener("click", () => closer.closest("dialog")?.close());
  }
}
