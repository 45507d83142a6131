"""How the report page looks."""

STYLE = """
:root {
  color-scheme: light dark;
  --page: #f5f2ea; --card: #fffefb; --ink: #1c2a2c; --soft: #5c6b6d; --line: #e4dfd2;
  --teal: #11867c; --ochre: #c9831a; --red: #bd4b3f; --grey: #a3adad;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0c1618; --card: #142225; --ink: #efe9d8; --soft: #98aaa9; --line: #26393c;
    --teal: #3cc4b5; --ochre: #e6ab4a; --red: #e0776a; --grey: #66797b;
  }
}
* { box-sizing: border-box; }
body {
  margin: 0; background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 15px/1.45 Inter, system-ui, "Segoe UI", sans-serif; font-variant-numeric: tabular-nums;
}
header { background: #10282b; color: #f3eddc; border-bottom: 4px solid var(--teal); }
header > div, main, footer { max-width: 1120px; margin: auto; padding: 0 clamp(14px, 4vw, 32px); }
header > div { padding-block: 34px 28px; }
header p {
  margin: 0; color: #7fd6cb; font-size: 12px; letter-spacing: .14em; text-transform: uppercase;
}
h1, h2, .big { font-family: Vollkorn, Georgia, serif; font-variant-numeric: lining-nums; }
h1 { margin: 2px 0 14px; font-size: clamp(32px, 6vw, 46px); line-height: 1.1; }
h2 { margin: 36px 0 12px; font-size: 23px; }
h3 { margin: 0; font-size: 15px; }
ul { display: flex; flex-wrap: wrap; gap: 6px; margin: 0; padding: 0; list-style: none; }
header li { padding: 3px 11px; border: 1px solid #35575a; border-radius: 14px; font-size: 13px; }
header li.variant { border-color: #e6ab4a; color: #f3cd8b; }
footer { padding-block: 32px 44px; color: var(--soft); font-size: 13px; }

.cards {
  display: grid; gap: 14px; grid-template-columns: repeat(auto-fit, minmax(min(100%, 280px), 1fr));
}
.cards.wide { grid-template-columns: repeat(auto-fit, minmax(min(100%, 440px), 1fr)); }
.cards + .cards { margin-top: 14px; }
.flow { columns: 320px; column-gap: 14px; }
.flow .card { margin-bottom: 14px; break-inside: avoid; }
.card {
  min-width: 0; padding: 16px 18px; background: var(--card);
  border: 1px solid var(--line); border-radius: 10px;
}
.card > p { margin: 0 0 10px; color: var(--soft); font-size: 13px; }
.card > .big {
  margin: 2px 0; color: var(--ink); font-size: 40px; font-weight: 700; line-height: 1.15;
}
.big small { color: var(--soft); font-size: 17px; font-weight: 400; }
.notice {
  margin: 22px 0 0; padding: 12px 16px; background: var(--card);
  border-left: 4px solid var(--red); border-radius: 6px;
}
.legend { gap: 2px 16px; margin-bottom: 6px; color: var(--soft); font-size: 13px; }
.legend svg { margin-right: 6px; vertical-align: -1px; }

.bars {
  display: grid; grid-template-columns: fit-content(52%) 1fr auto; gap: 0 10px;
  align-items: center; font-size: 14px;
}
.bars > .first { padding-top: 6px; }
.bars b { text-align: right; white-space: nowrap; font-weight: 600; }
.bars small { color: var(--soft); font-weight: 400; }
h2 + p { margin: -6px 0 12px; color: var(--soft); }
.stack { display: grid; gap: 14px; }
.card > .finding { margin: 4px 0; color: var(--ink); font-size: 17px; font-weight: 600; }
.ranking { --columns: 28% 1fr 100px; font-size: 14px; }
.ranking:has(.offers) { --columns: 28% 3fr 100px 1fr 100px; }
.ranking.changes { --columns: 28% 1fr 150px; }
.ranking > div {
  display: grid; grid-template-columns: var(--columns); gap: 0 12px;
  align-items: center; padding: 2px 6px; border-radius: 4px;
}
.ranking > div:nth-child(even) { background: color-mix(in srgb, var(--line) 30%, transparent); }
.ranking > .head { align-items: start; color: var(--soft); font-size: 12px; font-weight: 600; }
.ranking .offers { grid-column: span 2; }
.ranking b { white-space: nowrap; font-weight: 600; }
.ranking small { color: var(--soft); font-weight: 400; }
em { color: var(--soft); font-size: 12px; font-style: normal; white-space: nowrap; }
em.up, em.down { padding: 1px 7px; border-radius: 9px; color: var(--card); font-weight: 600; }
em.up { background: var(--teal); }
em.down { background: var(--red); }
@media (max-width: 700px) {
  .ranking > div { --columns: 1fr 96px; padding-block: 5px; }
  .changes > div { --columns: 1fr 136px; }
  .ranking > div > :first-child { grid-column: span 2; }
  .ranking .offers::before { content: "Below it: "; }
}
.plot { padding-left: 38px; }
h2 + .legend { margin: -6px 0 12px; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 13.5px; overflow-wrap: normal; }
th, td { padding: 5px 7px; text-align: right; border-bottom: 1px solid var(--line); }
thead th { color: var(--soft); font-size: 12px; }
tbody th {
  position: sticky; left: 0; padding-left: 0; background: var(--card); text-align: left;
  font-weight: 400;
}
tbody tr:last-child > * { border: 0; }
td { background: color-mix(in srgb, var(--teal) var(--heat), transparent); }
@media (max-width: 520px) {
  th, td { padding-inline: 5px; }
  thead th { vertical-align: bottom; }
  thead span { display: inline-block; writing-mode: vertical-rl; transform: rotate(180deg); }
}

.chart { display: block; overflow: visible; }
.defs { position: absolute; width: 0; height: 0; }
text { fill: var(--soft); font-size: 12px; }
.track { fill: var(--line); }
.grid { stroke: var(--line); }
.axis { stroke: var(--ink); stroke-opacity: .6; }
.level { fill: var(--soft); }
.unsure { fill: var(--grey); }
circle.unsure { fill: var(--card); stroke: var(--grey); stroke-width: 2; }
.down { fill: var(--red); }
.side0, .won, .up { fill: var(--teal); }
.side1, .drawn { fill: var(--ochre); }
.soft { opacity: .35; }
.lost { fill: url(#hatch); }
.stripe { fill: var(--red); }
.unfinished { fill: var(--grey); }
"""
