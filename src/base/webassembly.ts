// The build writes each module that it assembles as base64, so that neither Node nor a browser has a file to load.

export const PAGE = 2 ** 16;
const MOST_PAGES = 2 ** 16;

const compiled = new Map<string, WebAssembly.Module>();
let reservable = (): number => Infinity;

/** Each module is compiled once. */
export function moduleOf(base64: string): WebAssembly.Module {
  let module = compiled.get(base64);
  if (!module) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    module = new WebAssembly.Module(bytes);
    compiled.set(base64, module);
  }
  return module;
}

/** A memory takes the addresses for its largest size at once. A host that is short of them says how many bytes it may. */
export function rationAddresses(bytes: () => number): void {
  reservable = bytes;
}

/** How far a memory that is made now may grow. */
export function mostPages(): number {
  return Math.min(MOST_PAGES, Math.floor(reservable() / PAGE));
}

/** The memory that a kernel imports, from the pages that it starts with. */
export function newMemory(pages: number): WebAssembly.Memory {
  return new WebAssembly.Memory({ initial: pages, maximum: Math.max(pages, mostPages()) });
}

/** A new instance's exports. */
export function instanceOf<Exports>(module: WebAssembly.Module, imports?: WebAssembly.Imports): Exports {
  return new WebAssembly.Instance(module, imports).exports as Exports;
}
