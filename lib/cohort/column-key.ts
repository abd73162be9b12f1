/**
 * The form in which headers are compared: `PHQ Interest` is `phq.interest`, and `PHQ-9` is `phq9`.
 * A separator between digits counts, or `q1.1` would be `q11`.
 */
export function columnKey(name: string): string {
  return name
    .toLowerCase()
    .replace(/(?<=\d)[\s._-]+(?=\d)/g, "\0")
    .replace(/[\s._-]+/g, "");
}

export function sameName(name: string): (other: string) => boolean {
  const key = columnKey(name);
  return (other) => columnKey(other) === key;
}
