import type { ReactNode } from "react";

/** Every page that shows no patient. */
export function MessagePage({ title, children }: { title: string; children: ReactNode }) {
  return (
    <main className="mx-auto max-w-lg px-4 py-[12vh]">
      <p className="text-brand mb-3 flex items-center gap-2 font-semibold">
        <img src="/icon.svg" alt="" width={24} height={24} />
        Symptom Atlas
      </p>
      <div className="card space-y-3 p-6 text-base">
        <h1 className="text-xl font-semibold">{title}</h1>
        {children}
      </div>
    </main>
  );
}
