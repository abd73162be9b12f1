import { setTimeout } from "node:timers/promises";
import { Suspense, type ReactElement } from "react";
import { Waiting } from "./waiting";

const SLOW_MS = 700;

/** The page's shell goes out at once, so the browser loads styles and scripts while the EHR answers. */
export function streamed(page: Promise<ReactElement>, waiting: string): ReactElement {
  return <Suspense fallback={<Waiting text={waiting} />}>{page}</Suspense>;
}

/** For a page that follows another of ours: that one stays on screen unless the EHR is slow. */
export async function whenReady(page: Promise<ReactElement>, waiting: string): Promise<ReactElement> {
  const isQuick = await Promise.race([page.then(() => true), setTimeout(SLOW_MS, false)]);
  return isQuick ? page : streamed(page, waiting);
}
