// The library, compiled to WebAssembly. It knows the rules, plays for the computer, and finds the words.

import { part } from "./dom";
import { type Request, VERSION, type View } from "./messages";

interface Exports {
  memory: WebAssembly.Memory;
  buffer(length: number): number;
  add_experts(): number;
  answer(): number;
}

export type Ask = (request: Request) => View;

async function unpack(id: string): Promise<ArrayBuffer> {
  const packed = Uint8Array.from(atob(part(id).textContent ?? ""), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

export async function loadModule(): Promise<Ask> {
  const { instance } = await WebAssembly.instantiate(await unpack("module"));
  const exports = instance.exports as unknown as Exports;

  // The memory may move whenever the module runs, so it is looked up after each call.
  const bytes = (length: number): Uint8Array => {
    const start = exports.buffer(length);
    return new Uint8Array(exports.memory.buffer, start, length);
  };
  const call = (work: () => number, input: Uint8Array): unknown => {
    bytes(input.length).set(input);
    const answer: { error?: string } = JSON.parse(new TextDecoder().decode(bytes(work())));
    if (answer.error !== undefined) {
      throw new Error(answer.error);
    }
    return answer;
  };

  if (call(exports.add_experts, new Uint8Array(await unpack("experts"))) !== VERSION) {
    throw new Error("the script and the module of this page are of different versions");
  }
  return (request) => call(exports.answer, new TextEncoder().encode(JSON.stringify(request))) as View;
}
