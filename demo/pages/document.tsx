import type { ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { CDS_STYLES } from "../cds/cards";
import type { Mode } from "../modes/mode";
import { STYLES } from "./styles";

export function renderDocument(title: string, body: ReactNode): string {
  return `<!doctype html>${renderToStaticMarkup(
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${title} · Demo EHR`}</title>
        <link rel="icon" href="data:," />
        <style>{STYLES + CDS_STYLES}</style>
      </head>
      <body>{body}</body>
    </html>,
  )}`;
}

export function Bar({ mode, children }: { mode?: Mode; children?: ReactNode }) {
  return (
    <header className="bar">
      <a className="brand" href="/" target="_top">
        Demo EHR{mode?.label && `, ${mode.label}`}
      </a>
      <span className="badge">Synthetic data</span>
      {children}
    </header>
  );
}

export function Sheet({ mode, children }: { mode?: Mode; children: ReactNode }) {
  return (
    <>
      <Bar mode={mode} />
      <main className="sheet">{children}</main>
    </>
  );
}
