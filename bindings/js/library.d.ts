/** The library as WebAssembly, in base64. scripts/package writes library.js. */
export declare const library: string;
