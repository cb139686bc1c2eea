import { html, type Markup } from '../system/html';

export const REPORT_STYLE: Markup = html`
:root { color-scheme: light dark;
  --page: light-dark(#f6f6f4, #151718); --panel: light-dark(#fff, #1e2122); --line: light-dark(#dededa, #363b3d);
  --text: light-dark(#1b1f20, #e9ebeb); --muted: light-dark(#596164, #a5adb0); --accent: light-dark(#0b6b62, #5fcfc1);
  --good: light-dark(#1d6b35, #7fd497); --danger: light-dark(#b0261d, #ff958c); --warning: light-dark(#854a00, #f0b95c); }
* { box-sizing: border-box; print-color-adjust: exact; }
body { margin: 0; background: var(--page); color: var(--text);
  font: 14.5px/1.5 system-ui, -apple-system, "Segoe UI", "Noto Sans", sans-serif; }
main { max-width: 980px; margin: 0 auto; padding: 44px 28px 64px; }
h1 { margin: 2px 0 4px; font-size: 29px; line-height: 1.2; letter-spacing: -0.015em; }
h2 { margin: 38px 0 12px; font-size: 18px; break-after: avoid; }
h3 { margin: 6px 0 10px; font-size: 16.5px; line-height: 1.35; }
p { margin: 0 0 8px; }
a { color: var(--accent); }
h1, h3, dd, td, li, p { overflow-wrap: anywhere; }
bdi { white-space: pre-wrap; }
code { font: 12.5px/1.5 ui-monospace, "SF Mono", "Cascadia Mono", "DejaVu Sans Mono", monospace; }
p code { white-space: nowrap; }
.brand { color: var(--accent); font-size: 12px; font-weight: 700; letter-spacing: 0.09em; text-transform: uppercase; }
.muted, dt, th, figcaption { color: var(--muted); }
.panel { padding: 16px 20px; border: 1px solid var(--line); border-radius: 12px; background: var(--panel); }
.counts { display: grid; grid-template-columns: repeat(auto-fit, minmax(92px, 1fr)); gap: 10px;
  margin: 0 0 10px; padding: 0; list-style: none; }
.counts li { padding: 12px; color: var(--muted); font-size: 13px; }
.counts b { display: block; color: var(--text); font-size: 26px; line-height: 1.25; }
.counts .denied b { color: var(--danger); }
.counts .risky b { color: var(--warning); }
.notice { margin: 10px 0 0; padding: 10px 20px; border: 1px solid var(--warning); border-radius: 12px; }
header { margin-bottom: 20px; }
footer { margin-top: 28px; font-size: 12.5px; }
.verdict { border: 2px solid var(--tone); background: color-mix(in srgb, var(--tone) 8%, var(--panel)); font-size: 20px; }
.verdict b { color: var(--tone); }
.verdict.passed { --tone: var(--good); }
.verdict.failed { --tone: var(--danger); }
.verdict.unfinished { --tone: var(--warning); }
summary { cursor: pointer; overflow-wrap: anywhere; }
.run { margin: 10px 0; }
.run > summary { font-weight: 600; }
.run table { margin-top: 12px; }
.run details { padding-top: 6px; }
.run .step { break-inside: auto; }
.run .fatal { font-weight: 600; }
.run .fatal .muted { font-weight: 400; }
.run .not-run, .run .skipped { color: var(--muted); }
pre { margin: 0 0 6px; padding: 12px; border-radius: 8px; background: var(--page); font-size: 12.5px;
  white-space: pre-wrap; overflow-wrap: anywhere; }
.task { margin: 10px 0; }
.task h3 { margin-top: 0; }
.task p:last-child { margin: 0; font-size: 13px; }
.receipt { margin: 0 0 12px; padding: 0; list-style: none; font-size: 1.08em; }
.receipt li { display: flex; padding: 3px 0; break-inside: avoid; }
.receipt li::before { flex: none; width: 24px; content: "✓"; color: var(--good); font-weight: 700; }
.receipt .unknown::before { content: "?"; color: var(--warning); }
.receipt .denied::before { content: "✕"; color: var(--danger); }
.receipt a { color: inherit; text-decoration: none; }
.receipt a:hover { text-decoration: underline; }
.claim { padding-left: 10px; border-left: 2px solid var(--line); color: var(--muted); }
dl { display: grid; grid-template-columns: 128px minmax(0, 1fr); gap: 5px 16px; margin: 0; }
dt { overflow-wrap: anywhere; }
dd { margin: 0; }
table { width: 100%; border-collapse: collapse; }
th { font-size: 12.5px; font-weight: 600; text-align: left; }
th, td { padding: 8px 14px 8px 0; vertical-align: top; }
td { border-top: 1px solid var(--line); }
th, .tight, .tight bdi { white-space: nowrap; }
.badge { display: inline-block; padding: 1px 9px; border-radius: 99px; color: var(--muted);
  background: color-mix(in srgb, currentColor 11%, transparent);
  font-size: 12px; font-weight: 600; white-space: nowrap; text-transform: capitalize; }
.badge.done, .badge.passed { color: var(--good); }
.badge.denied, .badge.failed { color: var(--danger); }
.badge.unknown, .badge.excused, .badge.unfinished, .badge.withdrawn, .badge.risky { color: var(--warning); }
.step { display: flex; gap: 24px; align-items: flex-start; margin: 10px 0; }
.step > div:first-child { flex: 1; min-width: 0; }
.step.risky { border-left: 4px solid #dd9a2e; }
.step.denied { border-left: 4px solid var(--danger); }
.step:target { outline: 2px solid var(--accent); }
.step, tr, .happening, .panel { break-inside: avoid; }
.shots { display: flex; gap: 12px; align-items: flex-start; }
figure { width: 150px; margin: 0; }
figcaption { margin-top: 4px; font-size: 12px; text-align: center; }
figure a, figure span { position: relative; display: block; overflow: hidden; border: 1px solid var(--line); border-radius: 9px; }
figure img { display: block; width: 100%; }
figure svg { position: absolute; inset: 0; width: 100%; height: 100%; fill: none; }
.halo { stroke: #fff; stroke-width: 5; }
.mark { fill: #e0007a22; stroke: #e0007a; stroke-width: 2.5; }
.happening { margin: 8px 0; padding: 0 21px; color: var(--muted); }
.happening time { margin-right: 10px; font-variant-numeric: tabular-nums; }
@media screen and (max-width: 720px) { .step { flex-direction: column; } main { padding: 24px 14px; } }
@page { margin: 14mm; }
@media print {
  :root { color-scheme: light; }
  body { background: none; font-size: 9.5pt; }
  main { max-width: none; padding: 0; }
  figure { width: 27mm; }
  dl { grid-template-columns: 26mm minmax(0, 1fr); }
  a { color: inherit; text-decoration: none; }
  .long { break-inside: auto; }
}
`;
