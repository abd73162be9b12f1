import { renderDocument, Sheet } from "./document";

export function problemPage(title: string, detail: string): string {
  return renderDocument(
    title,
    <Sheet>
      <h1>{title}</h1>
      <p>{detail}</p>
      <p>
        <a href="/" target="_top">
          Back to the patient list
        </a>
      </p>
    </Sheet>,
  );
}
