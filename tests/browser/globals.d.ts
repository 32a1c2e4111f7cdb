// What the scripts in web/ find around them, for the type checker.

type Bytes = Uint8Array<ArrayBuffer>;

/** Written by xtask. */
declare const build: { wasm: string; size: number; version: string; resume: boolean; broker?: string };

// From miniquad's gl.js.
declare const canvas: HTMLCanvasElement;
declare const importObject: { env: Record<string, Function> };
declare const plugins: object[];
declare let wasm_memory: WebAssembly.Memory;
declare let wasm_exports: Record<string, any>;
declare let animation: (timestamp: number) => void;
declare let resize: (element: HTMLCanvasElement, onResize?: (width: number, height: number) => void) => void;
declare let into_sapp_keycode: (code: string) => number | undefined;
declare function dpi_scale(): number;
declare function register_plugins(plugins: object[]): void;
declare function init_plugins(plugins: object[]): void;
