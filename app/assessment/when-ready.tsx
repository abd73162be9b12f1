import { setTimeout } from "node:timers/promises";
import { Suspense, type ReactElement } from "react";

const SLOW_MS = 700;

/** React keeps a fallback on screen for at least 300 ms, so only a slow EHR gets one. */
export async function whenReady(page: Promise<ReactElement>, waiting: string): Promise<ReactElement> {
  if (await Promise.race([page.then(() => true), setTimeout(SLOW_MS, false)])) return page;
  const fallback = (
    <p role="status" className="text-muted px-4 py-[12vh] text-center text-base">
      {waiting}
    </p>
  );
  return <Suspense fallback={fallback}>{page}</Suspense>;
}
