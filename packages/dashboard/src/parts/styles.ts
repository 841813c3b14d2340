// Inline in each page and allowed by its hash, so that nothing has to be served or built.

const THEME = `
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --sunk: #f7f8fa; --line: #dfe2e8; --edge: #848b99;
  --text: #1a1e26; --muted: #565e6c; --link: #3346c4; --solid: #3b4fd8; --bar: #a5b1ee;
  --good: #11663a; --good-soft: #e3f5ea; --bad: #b3201c; --bad-soft: #fdeceb;
  --warn: #7d4b00; --warn-soft: #fdf2d9; --info: #2a43b8; --info-soft: #e9edfd; --plain-soft: #eceef2;
  --stripe: #c47b00;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f1218; --card: #181c24; --sunk: #12151c; --line: #2b313d; --edge: #6b7486;
    --text: #e7eaf0; --muted: #a2aaba; --link: #a3b1ff; --solid: #4b5fe6; --bar: #4a569c;
    --good: #6fdc9f; --good-soft: #12301f; --bad: #ff9a92; --bad-soft: #3b1a19;
    --warn: #f3c560; --warn-soft: #352810; --info: #a9b7ff; --info-soft: #1e2549; --plain-soft: #272c37;
    --stripe: #f3c560;
  }
}
.good { --tone: var(--good); --soft: var(--good-soft) }
.bad { --tone: var(--bad); --soft: var(--bad-soft) }
.warn { --tone: var(--warn); --soft: var(--warn-soft) }
.info { --tone: var(--info); --soft: var(--info-soft) }
.plain { --tone: var(--muted); --soft: var(--plain-soft) }`;

const TEXT = `
* { box-sizing: border-box; margin: 0; min-width: 0 }
body {
  background: var(--page); color: var(--text); overflow-wrap: anywhere;
  font: .875rem/1.5 Inter, system-ui, sans-serif;
}
h1 { font-size: 1.375rem; line-height: 1.3; font-weight: 650; letter-spacing: -.01em }
h2 { font-size: .9375rem; font-weight: 600 }
ul, ol { padding: 0; list-style: none }
a { color: var(--link); text-underline-offset: .15em }
code a { text-underline-offset: .35em }
td a, a.strong { text-decoration: none }
td a:hover, a.strong:hover { text-decoration: underline }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px }
code, pre { font: .8125rem/1.55 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace }
p code, .aside code { font-size: .92em }
pre { white-space: pre-wrap }
time, b, .number { font-variant-numeric: tabular-nums }
time { white-space: nowrap }
summary { width: fit-content; padding: 2px 0; color: var(--muted); cursor: pointer }
.icon {
  flex: none; width: 1em; height: 1em; fill: none; stroke: currentColor;
  stroke-width: 1.6; stroke-linecap: round; stroke-linejoin: round;
}
.strong { font-weight: 600 }
.muted, .aside { color: var(--muted); font-weight: 400 }
.aside { display: block; font-size: .8125rem }
.aside.strong { font-weight: 600 }
.clip { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden }`;

const LAYOUT = `
.top {
  display: flex; flex-wrap: wrap; align-items: center; gap: 0 28px;
  padding: 0 max(16px, 50% - 580px); background: var(--card); border-bottom: 1px solid var(--line);
}
.brand { display: flex; align-items: center; gap: 8px; padding: 12px 0; font-size: 1rem; font-weight: 650 }
.brand .icon { width: 26px; height: 26px; padding: 5px; border-radius: 7px; background: var(--solid); color: #fff; stroke-width: 2 }
.top nav { display: flex; gap: 22px }
.top nav a { padding: 15px 0 13px; border-bottom: 2px solid transparent; color: var(--muted); font-weight: 500; text-decoration: none }
.top nav a:hover, .top nav a[aria-current] { color: var(--text) }
.top nav a[aria-current] { border-color: var(--link) }
.who { margin-left: auto; color: var(--muted) }
.skip { position: absolute; left: 8px; top: 8px }
.skip:not(:focus) { clip-path: inset(50%) }
main, .stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 16px; align-content: start }
main { max-width: 1192px; margin: auto; padding: 24px 16px 56px }
.heading, .title, .buttons, .inline, .card-head, .moment, .legend, .chips { display: flex; flex-wrap: wrap; align-items: center; gap: 8px }
.heading, .card-head, .moment { justify-content: space-between }
.heading { min-height: 36px }
.title { gap: 8px 12px }
.paging { justify-content: flex-end }
.columns { display: grid; grid-template-columns: 320px minmax(0, 1fr); gap: 16px; align-items: start }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 10px }
.card-head { min-height: 50px; padding: 6px 16px; border-bottom: 1px solid var(--line) }
.pad { padding: 12px 16px }
.empty { display: grid; gap: 12px; justify-items: center; padding: 56px 24px; text-align: center; text-wrap: balance }
.empty p, .confirm p { max-width: 72ch }
.chip time { white-space: normal }
.confirm { padding: 20px }
.confirm progress { width: min(100%, 72ch) }
.confirm details p { margin: 4px 0 10px }`;

const CONTROLS = `
.button, input, select {
  min-height: 36px; padding: 5px 12px; border: 1px solid var(--edge); border-radius: 7px;
  background: var(--card); color: var(--text); font: inherit;
}
.button {
  display: inline-flex; flex: none; align-items: center; gap: 7px; max-width: 100%;
  border-color: var(--line); box-shadow: 0 1px 1px #0000000d; font-weight: 500; text-decoration: none; cursor: pointer;
}
.button:hover { border-color: var(--edge) }
.primary { border-color: transparent; background: var(--solid); color: #fff }
.danger { border-color: transparent; background: #c22a24; color: #fff }
input[type=checkbox] { width: 18px; height: 18px; min-height: 0 }
::placeholder { color: var(--muted) }
.filters { display: grid; gap: 8px; padding: 12px 16px }
.search { display: flex; gap: 8px }
.search input { flex: 1; text-overflow: ellipsis }
.fields { display: flex; flex-wrap: wrap; align-items: end; gap: 10px; padding: 6px 0 4px }
.fields label { display: grid; flex: 1 1 105px; max-width: 340px; gap: 2px; color: var(--muted) }
.fields label:has([step]) { flex-basis: 200px }
.fields .check { display: flex; align-items: center; gap: 8px; min-height: 36px; color: var(--text) }
.fields .long { flex: 3 1 260px; max-width: none }
.confirm .fields { max-width: 760px; padding: 0 }
.chips { gap: 6px }
.chip { display: flex; align-items: center; padding: 1px 9px; border-radius: 6px; background: var(--plain-soft); font-size: .8125rem }
.chip a { display: flex; flex: none; margin-right: -7px; padding: 7px; color: var(--muted); font-size: 11px }
.tabs { display: flex; flex-wrap: wrap; gap: 4px }
.tabs a, .tabs span, .tiles span { display: flex; align-items: center; gap: 6px }
.tabs a { padding: 4px 10px; border: 1px solid transparent; border-radius: 7px; color: var(--muted); text-decoration: none }
.tabs a:hover { color: var(--text) }
.tabs a[aria-current] { border-color: var(--edge); background: var(--card); color: var(--text) }
.tabs b { color: var(--text); font-weight: 600 }
.tabs .icon, .tiles .icon { color: var(--tone) }
.tiles { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: 10px }
.tiles a { padding: 11px 14px; border: 1px solid var(--line); border-radius: 10px; background: var(--card); color: var(--muted); text-decoration: none }
.tiles a:hover { border-color: var(--edge) }
.tiles b { color: var(--text); font-size: 1.5rem; font-weight: 600 }`;

const CONTENT = `
.badge {
  display: inline-flex; flex: none; align-items: center; gap: 5px; padding: 1px 9px 1px 7px; border-radius: 99px;
  background: var(--soft); color: var(--tone); font-size: .8125rem; font-weight: 550; white-space: nowrap;
}
.standing { display: inline-flex; align-items: center; gap: 5px; color: var(--muted) }
.problems { display: grid; gap: 8px }
.notice {
  display: flex; gap: 12px; padding: 12px 16px; background: var(--card);
  border: 1px solid var(--line); border-left: 4px solid var(--tone); border-radius: 10px;
}
.notice > .icon { margin-top: 2px; color: var(--tone); font-size: 18px }
.notice > div { flex: 1 }
.problem { display: flex; align-items: start; justify-content: space-between; gap: 8px 24px }
.problem h2 { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 10px }
.problem h2 span { font-size: .875rem }
.problem p + p, .problem pre + p { margin-top: 3px }
.problem .buttons { flex: none }
.error { width: fit-content; margin-top: 5px; padding: 0 8px; border: solid transparent; border-width: 3px 0; border-radius: 6px; background: var(--bad-soft); color: var(--bad) }
table { width: 100%; border-collapse: collapse }
th, td { padding: 9px 16px; text-align: left; vertical-align: top }
th { color: var(--muted); font-size: .8125rem; font-weight: 500; white-space: nowrap }
td { border-top: 1px solid var(--line) }
.number { text-align: right }
.name { min-width: 10em }
.person { min-width: 14em }
.fit { width: 1%; white-space: nowrap }
table + p, .source + p, .facts + p { border-top: 1px solid var(--line) }
.facts { display: grid; gap: 10px; padding: 14px 16px }
.facts dt { color: var(--muted); font-size: .8125rem }
.facts.wide { gap: 4px }
.facts.wide div { display: grid; align-items: baseline; grid-template-columns: 220px 1fr; gap: 0 16px }
.facts.flush { gap: 4px; padding: 0 }
.facts.flush div { display: grid; align-items: baseline; grid-template-columns: 7.5em 1fr }
.facts.flush + p { border: 0 }
.pad + .timeline, table + .pad { border-top: 1px solid var(--line) }
.source { max-height: 28rem; overflow: auto; padding: 12px 16px; background: var(--sunk) }
.source pre { word-break: break-all }
.source:last-child { border-radius: 0 0 9px 9px }
.source b { color: var(--link); font-weight: 400 }
.timeline { padding: 16px }
.timeline > li { position: relative; display: grid; grid-template-columns: 24px 1fr; gap: 12px }
.timeline > li:not(:last-child) { padding-bottom: 16px }
.timeline > li:not(:last-child)::before { content: ""; position: absolute; inset: 26px auto 2px 11.5px; border-left: 1px solid var(--line) }
.timeline .inline { margin-top: 3px }
.timeline details pre { color: var(--muted) }
.moment { gap: 0 16px; min-height: 24px }
.dot { display: grid; place-items: center; height: 24px; border-radius: 50%; background: var(--soft); color: var(--tone) }
.signers li { display: flex; align-items: start; justify-content: space-between; gap: 8px; padding: 10px 16px }
.signers li + li { border-top: 1px solid var(--line) }
.chart { display: block; width: calc(100% - 44px); margin-left: 36px; overflow: visible }
.chart line { stroke: var(--line) }
.chart text { fill: var(--muted); font-size: .75rem }
.period { fill: transparent }
.chart a:hover .period { fill: var(--plain-soft) }
.finished { fill: var(--bar) }
.unfinished { fill: url(#stripes) }
.stripe { fill: var(--stripe) }
.failed { fill: var(--bad) }
.legend { gap: 2px 18px; margin: 4px 0 }
.legend li { display: flex; align-items: center; gap: 6px }`;

const NARROW = `
@media (max-width: 860px) {
  .columns { grid-template-columns: minmax(0, 1fr) }
  .tiles { grid-auto-flow: row; grid-template-columns: repeat(3, 1fr) }
  .tiles:has(> :nth-child(7)) > :nth-child(6) { grid-column: span 2 }
  .tiles:has(> :nth-child(7)) > :nth-child(5) { grid-column: span 2 }
  .tiles a { padding: 9px 10px }
  .tiles b { font-size: 1.125rem }
  .problem { flex-direction: column }
  .card-head { padding-block: 10px }
  .facts div, td { display: grid; align-items: baseline; grid-template-columns: 6.5em 1fr; gap: 0 10px }
  .facts.wide div { display: block }
  thead { position: absolute; clip-path: inset(50%); width: 1px; height: 1px; overflow: hidden }
  table, tbody, tr { display: block }
  tr { padding: 8px 0 }
  tr + tr { border-top: 1px solid var(--line) }
  td, td.fit, td.number { width: auto; padding: 2px 16px; border: 0; text-align: left; white-space: normal }
  td::before { content: attr(data-name); color: var(--muted) }
  td:has(> :empty) { display: none }
  time { white-space: normal }
}
@media (max-width: 560px) {
  .top { gap: 0 16px }
  .top nav { order: 1; width: 100% }
  .top nav a { padding: 6px 0 10px }
  .who { flex: 1; font-size: .75rem; text-align: right }
  .notice { gap: 8px; padding: 12px }
  .problem .button { padding-inline: 10px }
  .tabs { gap: 2px }
  .tabs a { padding: 4px 7px }
  .fields label { flex-basis: 130px; max-width: none }
  .fields label:has([step]) { flex-basis: 100% }
  .chart text { font-size: .625rem }
  input, select { font-size: 1rem }
}`;

export const STYLES: string = [THEME, TEXT, LAYOUT, CONTROLS, CONTENT, NARROW].join('');
