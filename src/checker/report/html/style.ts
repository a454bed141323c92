export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --text: #1c2330; --muted: #5b6575; --line: #dde1e8;
  --red: #c22a33; --amber: #935f00; --blue: #2563d9; --slate: #64748b;
  --violet: #7c4ddb; --pink: #c2418f; --teal: #0b8577;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f1319; --card: #181e27; --text: #e4e8ee; --muted: #9aa5b5; --line: #2e3744;
    --red: #ff8085; --amber: #e8b04b; --blue: #6ba1ff; --slate: #8b9bb2;
    --violet: #b497ff; --pink: #f08bc8; --teal: #43c6b5;
  }
}
.error { --tone: var(--red); }
.warning, .on-premises, .vpn-clients, .route { --tone: var(--amber); }
.request, .cluster-subnet { --tone: var(--blue); }
.unchecked, .none, .subnet, .free, .reserved, .ipam-pool, .allocated { --tone: var(--slate); }
.service { --tone: var(--violet); }
.pod { --tone: var(--pink); }
.note, .peer, .virtual-hub { --tone: var(--teal); }

* { box-sizing: border-box; }
body {
  max-width: 1160px; margin: 0 auto; padding: 24px; background: var(--page); color: var(--text);
  font: 14px/1.45 Inter, system-ui, "Segoe UI", sans-serif; overflow-wrap: break-word;
}
code { font: 12.5px/1.5 ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
b { font-weight: 600; }
p { margin: 0 0 6px; }
header { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; }
h1 { margin: 0 auto 0 0; font-size: 24px; }
h2 { margin: 24px 0 8px; font-size: 17px; }
h3 { margin: 14px 0 6px; }
h3, th, .legend { color: var(--muted); font-size: 12px; font-weight: 600; }
h3 code { margin-left: 4px; color: var(--text); font-weight: 700; }
summary { cursor: pointer; }
.muted { color: var(--muted); }
.bad { color: var(--red); font-weight: 600; }
.badge {
  padding: 2px 10px; border-radius: 99px; font-size: 12.5px; font-weight: 600; white-space: nowrap;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 13%, var(--card));
}
.badge.none { color: var(--muted); background: none; font-weight: 400; box-shadow: inset 0 0 0 1px var(--line); }
.card { margin-bottom: 8px; padding: 12px 16px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
details.card:not([open]) { margin-bottom: 3px; padding-block: 5px; }
.finding { padding-bottom: 6px; border-left: 4px solid var(--tone); }
.finding .badge, .finding p:first-child b { margin-right: 6px; }
.ticket[open] > summary { font-weight: 600; }
.ticket ul { margin: 6px 0 0; padding-left: 32px; }

.topology { margin: 0; }
.topology .scroll svg { display: block; margin: 4px auto; font-size: 12.5px; }
.topology text { fill: var(--text); }
.topology tspan { fill: var(--tone); font-weight: 600; }
.topology .name { font-weight: 600; }
.topology .range { font-family: ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; font-size: 12px; }
.topology .range, .topology .aside { fill: var(--muted); }
.topology .stop { --tone: var(--red); fill: var(--red); font-weight: 600; }
.place, .vnet { --tone: var(--slate); }
.place.on-premises, .firewall { --tone: var(--amber); }
.place.virtual-hub, .gateway { --tone: var(--teal); }
.cluster { --tone: var(--blue); }
.place rect { fill: color-mix(in srgb, var(--tone) 9%, var(--card)); stroke: var(--tone); }
.external rect { fill: var(--card); stroke-dasharray: 5 4; }
.label rect { fill: var(--card); }
.stopping rect { stroke: var(--red); stroke-width: 2.5; }
.link { color: var(--slate); stroke-width: 1.25; }
.link path { fill: none; stroke: currentColor; }
.link polygon { fill: currentColor; }
.link.half { stroke-dasharray: 2 4; }
.link.broken { color: var(--red); stroke-width: 4; }
figcaption { display: flex; flex-wrap: wrap; justify-content: center; gap: 2px 20px; margin-top: 12px; color: var(--muted); font-size: 12px; }
figcaption svg { margin-right: 6px; vertical-align: -3px; }

.network > summary, .legend { display: grid; grid-template-columns: 3fr 1.4fr 2fr 1.3fr; align-items: center; gap: 16px; }
.network > summary > * { min-width: 0; }
.legend { padding: 0 17px 4px; }
.network > summary > :last-child, .legend > :last-child { text-align: right; }
.title::before { content: "▸"; display: inline-block; width: 16px; color: var(--muted); }
.title .muted { margin-left: 6px; font-size: 12.5px; }
.network[open] > summary { display: block; }
.network[open] .title::before { content: "▾"; }
.network[open] .title b { font-size: 16px; }
.network[open] .glance { display: none; }

.strip, .meter { position: relative; display: block; overflow: hidden; border-radius: 4px; }
.strip { height: 26px; margin-bottom: 8px; box-shadow: inset 0 0 0 1px var(--line); }
.strip, .tiles .free {
  background: repeating-linear-gradient(135deg, transparent 0 5px, color-mix(in srgb, var(--line) 45%, transparent) 5px 7px);
}
.glance .strip { height: 12px; margin: 0; }
.strip i, .meter i { position: absolute; top: 0; bottom: 0; background: var(--tone); }
.strip i { min-width: 4px; box-shadow: 0 0 0 1px var(--card); container-type: size; font-style: normal; }
.strip b { display: none; padding: 0 10px; color: var(--card); font-size: 12px; line-height: 26px; }
@container (width > 60px) and (height > 20px) {
  .strip b { display: block; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
}
.strip .service, .strip .pod { top: 72%; z-index: 1; }
.tiles { display: flex; flex-wrap: wrap; gap: 6px; margin: 0; padding: 0; list-style: none; }
.tiles li {
  flex-basis: 150px; overflow-wrap: anywhere; padding: 6px 10px; border-radius: 6px; font-size: 13px;
  border: 1px solid color-mix(in srgb, var(--tone) 45%, var(--card)); background: color-mix(in srgb, var(--tone) 10%, var(--card));
}
.tiles code { white-space: nowrap; }
.tiles li > *, .tiles code { display: block; }
.tiles small { color: var(--tone); font-size: 11.5px; font-weight: 600; }
.tiles .free { border-style: dashed; }
.tiles .free small, .tiles .subnet small, .tiles summary { color: var(--muted); }
.tiles .clash { border: 2px solid var(--red); }
.estate .vnet { --tone: var(--blue); }
.estate .strip i { top: 0; }
.estate h3 { margin-top: 20px; }
.estate table { table-layout: fixed; min-width: 640px; }
.estate th:first-child { width: 270px; }
.estate th:nth-child(2) { width: 150px; }
.key { color: var(--tone); font-weight: 600; }
.key.free { color: var(--muted); font-weight: 400; }
.meter { --tone: var(--blue); width: 120px; height: 10px; margin-top: 5px; background: var(--line); }
.meter.over { --tone: var(--red); }
.meter .surge { opacity: 0.4; }

.scroll { overflow-x: auto; }
.network .scroll { margin-top: 16px; }
table { width: 100%; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 16px 5px 0; text-align: left; vertical-align: top; }
th { white-space: nowrap; }
td { border-top: 1px solid var(--line); }
.uses td:nth-child(n + 2):nth-child(-n + 4), .paths td:nth-child(2), .suppressions summary { white-space: nowrap; }
.uses td:last-child { min-width: 240px; }
.unknowns td:last-child { width: 30%; }

@media (max-width: 720px) {
  body { padding: 12px; }
  h1 { width: 100%; }
  .network > summary { grid-template-columns: 1fr 1fr; gap: 2px 12px; }
  .legend { display: none; }
}
`;
