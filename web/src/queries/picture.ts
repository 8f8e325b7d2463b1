// A picture that a query has drawn, with pan and zoom.
//
// It is shown as an image, in which no script runs, and from a data: address, which has no access to the page's storage
// even if the image is opened in a tab of its own.

import { button, download, element, part } from "../dom.ts";

const STEP = 1.4;
const LARGEST = 8;

export function picture(name: string, bytes: Uint8Array<ArrayBuffer>, isEnlarged = false): HTMLElement {
  const image = element("img", { alt: `The picture in ${name}`, draggable: "false" });
  const label = `${name}. Arrow keys pan, plus and minus zoom, and 0 fits.`;
  const pane = element("div", { class: "pane", tabindex: "0", role: "group", "aria-label": label }, image);
  const dialog = part("enlarged", HTMLDialogElement);

  /** Keeps still the point that is at `x` and `y` in the pane. */
  function zoom(factor: number, x = pane.clientWidth / 2, y = pane.clientHeight / 2): void {
    const [frame, before] = [pane.getBoundingClientRect(), image.getBoundingClientRect()];
    if (before.width === 0) return;
    pane.style.height = isEnlarged ? "" : `${frame.height}px`;
    const width = Math.max(Math.min(before.width * factor, image.naturalWidth * LARGEST), Math.min(before.width, 80));
    image.style.width = `${width}px`;
    image.classList.add("zoomed");
    const [after, scale] = [image.getBoundingClientRect(), width / before.width];
    const [left, top] = [frame.left + x, frame.top + y];
    pane.scrollBy(after.left + (left - before.left) * scale - left, after.top + (top - before.top) * scale - top);
  }

  function fit(): void {
    image.style.width = pane.style.height = "";
    image.classList.remove("zoomed");
  }

  function enlarge(): void {
    dialog.replaceChildren(picture(name, bytes, true));
    dialog.showModal();
  }

  pane.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    if (event.key === "+" || event.key === "=") zoom(STEP);
    if (event.key === "-") zoom(1 / STEP);
    if (event.key === "0") fit();
  });
  // A pinch on a touch pad comes as this too. A plain wheel scrolls, as it does around the picture.
  pane.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const { left, top } = pane.getBoundingClientRect();
    zoom(STEP ** (Math.max(-50, Math.min(-event.deltaY, 50)) / 50), event.clientX - left, event.clientY - top);
  }, { passive: false });
  // A finger scrolls the pane by itself.
  image.addEventListener("pointerdown", ({ pointerType, pointerId }) => {
    if (pointerType === "mouse") image.setPointerCapture(pointerId);
  });
  image.addEventListener("pointermove", ({ pointerType, pointerId, movementX, movementY }) => {
    if (pointerType === "mouse" && image.hasPointerCapture(pointerId)) pane.scrollBy(-movementX, -movementY);
  });
  image.addEventListener("load", () => {
    image.style.setProperty("--width", `${image.naturalWidth}px`);
    image.style.setProperty("--ratio", String(image.naturalWidth / image.naturalHeight));
  });
  image.addEventListener("error", () => pane.replaceWith(element("p", {}, "This file is not a picture that can be shown.")));

  const reader = new FileReader();
  reader.onload = () => (image.src = reader.result as string);
  reader.readAsDataURL(new Blob([bytes], { type: "image/svg+xml" }));

  const tools = element(
    "span", { class: "tools" },
    button("−", () => zoom(1 / STEP), { "aria-label": "Zoom out" }),
    button("+", () => zoom(STEP), { "aria-label": "Zoom in" }),
    button("Fit", fit),
    button("Download", () => download(name, bytes), { "aria-label": `Download ${name}` }),
    isEnlarged ? button("Close", () => dialog.close()) : button("Enlarge", enlarge),
  );
  return element("figure", { class: "picture" }, element("figcaption", {}, element("span", {}, name), tools), pane);
}
