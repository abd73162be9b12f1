export const STYLES = `
:root { --ink: #1b2430; --muted: #55606e; --line: #d9dee5; --wash: #f3f5f8; --bar: #22303f; --link: #0b5cad; }
* { box-sizing: border-box; }
body { margin: 0; color: var(--ink); background: var(--wash); font: 15px/1.45 system-ui, sans-serif; }
h1, h2, p, ul { margin: 0; }
a { color: var(--link); text-underline-offset: 2px; }
a:focus-visible { outline: 2px solid currentColor; outline-offset: 2px; }
.muted { color: var(--muted); }

.bar { display: flex; align-items: center; gap: 4px 16px; min-height: 44px; padding: 6px 16px; color: #fff; background: var(--bar); }
.bar a { color: inherit; }
.brand { font-weight: 650; text-decoration: none; white-space: nowrap; }
.badge { padding: 1px 8px; border-radius: 4px; color: #4a3400; background: #ffe08a; font-size: 12px; font-weight: 600; white-space: nowrap; }
.bar h1 { min-width: 0; overflow: hidden; font-size: 15px; font-weight: 500; text-overflow: ellipsis; white-space: nowrap; }
.remarks { flex: 1 1 0; min-width: 0; overflow: hidden; color: #ffe08a; font-size: 13px; text-overflow: ellipsis; white-space: nowrap; }
.switch { display: flex; margin-left: auto; padding: 2px; border-radius: 6px; background: #3a4a5c; font-size: 13px; white-space: nowrap; }
.switch a { padding: 4px 12px; border-radius: 4px; text-decoration: none; }
.switch a[aria-current] { color: var(--ink); background: #fff; font-weight: 600; outline-color: #fff; }

.sheet { display: grid; gap: 16px; max-width: 1200px; margin: 0 auto; padding: 28px 16px 40px; }
.sheet h1 { font-size: 24px; line-height: 1.25; }
.heading { display: flex; flex-wrap: wrap; align-items: end; justify-content: space-between; gap: 12px 24px; }
.heading p { margin-top: 4px; }
.button { padding: 7px 14px; border: 1px solid #aab4c0; border-radius: 6px; background: #fff; font-weight: 550; text-decoration: none; }
.actions { display: flex; gap: 8px; }
.button:hover, tbody tr:hover { background: #f0f6fd; }

table { width: 100%; border: 1px solid var(--line); border-radius: 8px; border-spacing: 0; overflow: hidden; background: #fff; }
th, td { padding: 10px 14px; text-align: left; vertical-align: baseline; }
thead th { color: var(--muted); font-size: 13px; font-weight: 600; }
tbody th, tbody td { border-top: 1px solid var(--line); }
tbody th { min-width: 12.5em; font-weight: 600; overflow-wrap: anywhere; }
.mrn { min-width: 8.5em; max-width: 14em; font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
.shows { width: 56%; }
.unit { display: none; }

.faults { display: grid; gap: 16px; }
.faults select { max-width: 80%; margin-left: 6px; padding: 6px 8px; border: 1px solid #7d8896; border-radius: 6px; background: #fff; font: inherit; }
.faults button { min-height: 24px; padding: 0; border: 0; color: var(--link); background: none; font: inherit; text-align: left; text-decoration: underline; text-underline-offset: 2px; cursor: pointer; }
.faults .shows { width: 72%; }

.chart { display: flex; flex-direction: column; height: 100dvh; }
.chart main { display: flex; flex: 1; min-height: 0; }
iframe { flex: 1; min-width: 0; border: 0; background: #fff; }
.summary { order: -1; flex: 1; min-width: 0; padding: 20px; overflow: auto; border-right: 1px solid var(--line); outline-offset: -2px; }
iframe:has(+ .summary) { flex: 0 0 420px; }
.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 300px), 1fr)); gap: 16px; max-width: 1080px; }
.card { padding: 14px 16px; border: 1px solid var(--line); border-radius: 8px; background: #fff; overflow-wrap: anywhere; }
.card h2 { margin-bottom: 6px; font-size: 15px; }
.card ul { padding: 0; list-style: none; }
.card li { display: flex; justify-content: space-between; gap: 16px; padding: 6px 0; border-top: 1px solid var(--line); }
.card li span:first-child::first-letter { text-transform: uppercase; }
.card li span + span { flex: none; max-width: 60%; }
.advice, .pending { order: -1; }
.pending:has(~ .advice) { display: none; }
.notes, .pending { grid-column: 1 / -1; }
.notes > p, .notes details { padding: 6px 0; border-top: 1px solid var(--line); }
.notes summary { cursor: pointer; }
.notes summary span { margin-left: 8px; }
.notes pre { margin: 8px 0 0; font: 13px/1.5 ui-monospace, monospace; white-space: pre-wrap; }

@media (max-width: 700px) {
  .bar { gap: 12px; }
  .switch, .summary, .remarks, .chart .badge { display: none; }
  iframe:has(+ .summary) { flex: 1; }
}

@media (max-width: 900px) {
  .sheet { padding-top: 20px; }
  thead { display: none; }
  tbody tr { display: flex; flex-wrap: wrap; gap: 2px 12px; padding: 12px 14px; }
  tbody tr + tr { border-top: 1px solid var(--line); }
  tbody th, tbody td { padding: 0; border: 0; }
  tbody th, .shows { flex-basis: 100%; }
  tbody td:not(.shows) { max-width: none; color: var(--muted); font-size: 14px; }
  .unit { display: inline; }
}
`;
