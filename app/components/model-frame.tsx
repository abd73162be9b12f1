import type { ReactNode } from "react";
import type { ModelAccess } from "./model-access";

const PAGES = { explore: "Explorer", "model-card": "Model card" } as const;

interface Props {
  readonly access: ModelAccess;
  readonly page: keyof typeof PAGES;
  /** The page's content, from its `h1` on. */
  readonly children: ReactNode;
}

/** Surrounds every page that describes the model. */
export function ModelFrame({ access: { model, base }, page, children }: Props) {
  return (
    <>
      <header className="border-line border-b bg-white print:hidden">
        <div className="mx-auto flex max-w-7xl flex-wrap items-center gap-x-6 px-3 md:px-5">
          <p className="text-brand flex items-center gap-2 py-3 font-semibold">
            <img src="/icon.svg" alt="" width={22} height={22} />
            <span className="max-sm:sr-only">Symptom Atlas</span>
          </p>
          <nav aria-label="Site" className="flex flex-1 items-center gap-x-4 self-stretch">
            {Object.entries(PAGES).map(([path, name]) => (
              <a
                key={path}
                href={`${base}/${path}`}
                aria-current={path === page ? "page" : undefined}
                className="text-muted hover:text-ink aria-[current]:border-brand aria-[current]:text-ink flex items-center self-stretch border-y-2 border-transparent font-medium whitespace-nowrap aria-[current]:border-t-transparent"
              >
                {name}
              </a>
            ))}
            <a href={base || "/"} className="button ml-auto">
              {base ? "Back to the patient" : "Open a patient"}
            </a>
          </nav>
        </div>
      </header>
      <main className="mx-auto max-w-7xl space-y-3 px-2.5 py-4 md:px-5 print:p-0">{children}</main>
      <footer className="text-muted mx-auto max-w-7xl px-3 pb-6 text-xs md:px-5 print:px-0">
        Symptom Atlas · model {model.id}
        {!model.population.public && " · confidential: counts under 11 are hidden"}
      </footer>
    </>
  );
}
