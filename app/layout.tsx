import type { Metadata } from "next";
import type { ReactNode } from "react";
import "./globals.css";

// The title never names the patient: it would be kept in the browser's history.
export const metadata: Metadata = { title: "Symptom Atlas", icons: "/icon.svg", robots: "noindex" };

// Every page takes its script nonce, and most their content, from the running server.
export const dynamic = "force-dynamic";

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body className="bg-page text-ink text-sm wrap-break-word antialiased print:bg-white">{children}</body>
    </html>
  );
}
