import type { ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { STYLES } from "./styles";

export function renderDocument(title: string, body: ReactNode): string {
  return `<!doctype html>${renderToStaticMarkup(
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${title} · Demo EHR`}</title>
        <link rel="icon" href="data:," />
        <style>{STYLES}</style>
      </head>
      <body>{body}</body>
    </html>,
  )}`;
}

export function Bar({ children }: { children?: ReactNode }) {
  return (
    <header className="bar">
      <a className="brand" href="/" target="_top">
        Demo EHR
      </a>
      <span className="badge">Synthetic data</span>
      {children}
    </header>
  );
}

export function Sheet({ children }: { children: ReactNode }) {
  return (
    <>
      <Bar />
      <main className="sheet">{children}</main>
    </>
  );
}
