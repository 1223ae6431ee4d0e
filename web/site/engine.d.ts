// What `cargo xtask site` puts before the scripts of this folder.

export interface Files {
  load(path: string, bytes: Uint8Array | undefined, modified: number): void;
  takeChanged(): string[];
  read(path: string): Uint8Array | undefined;
}

type Methods = Record<string, (...args: unknown[]) => unknown>;

declare global {
  /** The exports of `crates/wasm`. */
  const wasm_bindgen: {
    initSync(options: { module: WebAssembly.Module }): void;
    Files: new () => Files;
    Helper: new () => Methods;
    Host: new (files: Files, seed: bigint) => Methods;
  };
  /** A hash of the site. */
  const VERSION: string;
  /** The paths of its files. */
  const FILES: string[];
}
