export const STYLE = `
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact }
body { margin: 0; font: 14px/1.4 system-ui, sans-serif; color: #22272e; background: #f3f4f6 }
header { display: flex; flex-wrap: wrap; gap: 0 20px; align-items: baseline; padding: 12px 20px; background: #fff }
h1 { margin: 0; font-size: 20px; overflow-wrap: anywhere }
h2 { margin: 0; font-size: 16px; overflow-wrap: anywhere }
p { margin: 0; color: #59626e; overflow-wrap: anywhere }
button { font: inherit; color: inherit; cursor: pointer; border: 0; background: none; padding: 0 }
main { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 42%); align-items: start; border-top: 1px solid #d9dde3 }
.stage { position: sticky; top: 0; height: calc(100vh - 53px); background: #fbfaf7; border-right: 1px solid #d9dde3 }
.view { position: relative; height: 100% }
#map { display: block; width: 100%; height: 100%; cursor: grab; touch-action: none; user-select: none; outline-offset: -2px }
#ground path, .track path { vector-effect: non-scaling-stroke }
#map [data-stop], tr[data-stop], .bar [data-stop] { cursor: pointer }
.street { font-size: 11px; text-anchor: middle; fill: #3d4652; stroke: #fff; stroke-width: 3; stroke-linejoin: round; paint-order: stroke }
.arrow { stroke-width: 1; stroke-linejoin: round }
.dot circle { fill: var(--colour); stroke: var(--outline, #fff) }
.dot circle:not(:last-of-type) { display: none }
#map .chosen circle { stroke: #22272e; stroke-width: 3.5; fill: #ffe27a }
#map .chosen text { fill: #22272e }
#map .chosen path { stroke: #22272e }
.timeline .faded { opacity: .35 }
#map .faded, section.faded, .dot text { display: none }
.zoom, #details { position: absolute; top: 12px; background: #fff; border-radius: 8px; box-shadow: 0 1px 6px #0004 }
.zoom { right: 12px; display: grid }
.zoom button { width: 38px; height: 38px; font-size: 19px }
#details { left: 12px; width: min(310px, 50% - 50px); max-height: 70%; overflow: auto; padding: 12px 14px }
#details button { float: right; font-size: 20px; line-height: 1; padding-left: 10px }
#details dl { display: grid; grid-template-columns: fit-content(45%) 1fr; gap: 2px 12px; margin: 8px 0 0; overflow-wrap: anywhere }
dt { color: #59626e }
dd { margin: 0; white-space: pre-line }
.credit { position: absolute; right: 0; bottom: 0; padding: 2px 8px; font-size: 11px; background: #fffd }
section { margin: 12px; padding: 12px 14px; background: #fff; border-radius: 8px; position: relative }
.swatch { flex: none; width: 22px; height: 10px; margin-right: 6px }
.lanes { display: grid; grid-template-columns: fit-content(45%) 1fr; gap: 6px 20px; margin: 6px 14px 0 0 }
.lane { display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; align-items: center }
.lane button { display: flex; align-items: baseline; text-align: left; font-weight: 600; overflow-wrap: anywhere }
.lane button:hover, [aria-pressed=true] { text-decoration: underline }
.bar { position: relative; height: 20px }
.bar > * { position: absolute; top: 0; height: 100% }
.ticks span { font-size: 11px; color: #59626e; transform: translateX(-50%) }
.bar .driving { top: 35%; height: 30% }
.driving { background: var(--colour); opacity: .5; box-shadow: 0 0 0 1px var(--outline, transparent) }
.service { background: var(--colour); box-shadow: inset -.5px 0 var(--outline, #fff), 0 0 0 1px var(--outline, transparent) }
.waiting { background: repeating-linear-gradient(135deg, #9aa2ad 0 1px, #fff 1px 4px) }
.break { background: #fff3c4; box-shadow: inset 0 0 0 1px #a98500 }
.reload { background: #22272e }
.bar .chosen { outline: 2px solid #22272e; z-index: 1 }
.keys { --colour: #6b7480; margin-top: 8px; font-size: 12px }
.keys span { white-space: nowrap; margin-right: 8px }
.keys i { display: inline-block; width: 16px; height: 10px; margin-right: 4px }
.keys .driving { height: 4px; vertical-align: middle }
.keys svg { width: 15px; height: 15px; margin-right: 3px; vertical-align: middle }
table { width: 100%; margin-top: 8px; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
th { text-align: left; color: #59626e; font-weight: 600 }
th, td { padding: 3px 0 3px 10px; vertical-align: top; overflow-wrap: anywhere }
th:first-child, td:first-child { padding-left: 0 }
thead, tbody { border-bottom: 1px solid #e6e9ed }
.round th, .round td:not(:nth-child(2)) { white-space: nowrap }
.round th:nth-child(2) { width: 100% }
td b { margin-right: 8px }
td dl, td dt, td dd { display: inline }
td dl div { display: inline-block; margin-right: 8px; vertical-align: top }
.drive td { padding-bottom: 0; font-size: .92em; font-style: italic; color: #59626e }
tr[data-stop]:hover { background: #f3f4f6 }
tr.chosen[data-stop] { background: #fff3c4 }
.unserved h2 { color: #b00020 }
.unserved td:nth-child(2) { width: 40%; white-space: pre-line }
.paper, .heading { display: none }
@media screen and (max-width: 860px) {
  main { display: block }
  .stage { position: static; height: auto; border: 0 }
  .view { height: 55svh }
  #details { position: static; width: auto; max-height: 45svh; border-radius: 0 }
  .lanes { grid-template-columns: 1fr; margin-left: 6px }
  .ticks span:nth-child(even) { display: none }
}
@page { margin: 12mm }
@media print {
  body { background: #fff; font-size: 12px }
  main { display: block; border: 0 }
  header, .stage { display: none }
  section, section.faded { display: block; margin: 10px 0 0; padding: 0 }
  .timeline .faded { opacity: 1 }
  .overview, section.round { display: flex; flex-direction: column; min-height: calc(100vh - 2px); margin: 0 }
  .round { break-before: page }
  .heading { display: block }
  .heading h2 { font-size: 20px }
  .paper { display: block; flex: 1 0 95mm; position: relative; margin: 6px 0 0; border: 1px solid #c9ced6; break-inside: avoid }
  .paper:has(.alone) { flex-basis: calc(100vh - 30mm) }
  .paper svg { position: absolute; width: 100%; height: 100% }
  table { font-size: 11px }
  th, td { padding-block: 1px }
  tbody, .lane { break-inside: avoid }
  tr.chosen[data-stop] { background: none }
  .bar .chosen, [aria-pressed=true] { outline: 0; text-decoration: none }
}
`;
