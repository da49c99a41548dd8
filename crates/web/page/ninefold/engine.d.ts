// What the build makes of the Rust crate. It is no part of the public interface.

export function initSync(source: { module: WebAssembly.Module }): unknown;
export function call(
  name: string,
  subject: Uint8Array,
  options: string,
  listener: { take(news: string): boolean },
): string;
