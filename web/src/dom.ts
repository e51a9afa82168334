// Making and finding elements. Text is only ever added as text.

type Attributes = Record<string, string | number>;
type Child = Node | string;

function fill<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

export function html(tag: keyof HTMLElementTagNameMap, attributes: Attributes, ...children: Child[]): HTMLElement {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: keyof SVGElementTagNameMap, attributes: Attributes, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(text: string, className: string, onClick: () => void): HTMLElement {
  const element = html("button", { class: className }, text);
  element.addEventListener("click", onClick);
  return element;
}

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) {
    throw new Error(`the page has no ${id}`);
  }
  return element;
}

export function part(id: string): HTMLElement {
  return byId(id, HTMLElement);
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
