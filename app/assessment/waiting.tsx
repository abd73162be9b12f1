"use client";

// React holds streamed content back until 300 ms after the first paint, whose time it keeps in this global.
// The EHR is often quicker than that. Should React rename it, the only cost is that wait.
Object.defineProperty(globalThis, "$RT", { value: -Infinity });

export function Waiting({ text }: { text: string }) {
  return (
    <p role="status" className="text-muted px-4 py-[12vh] text-center text-base">
      {text}
    </p>
  );
}
