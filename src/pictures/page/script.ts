import type { Box, SheetPoint } from '../sheet.js';
import type { spread as Spread } from '../spread.js';
import type { drawSigns as DrawSigns, Track } from './signs.js';

/**
 * What the page does in a browser: zoom, pan, and the details of a stop. It is written there as text, so it may use
 * nothing outside itself. It takes no data but the page's own markup, so users' text never becomes code.
 */
export function runPage(spread: typeof Spread, drawSigns: typeof DrawSigns): void {
  const all = <Found extends Element = HTMLElement>(selector: string): Found[] => [
    ...document.querySelectorAll<Found>(selector),
  ];
  const [map] = all<SVGSVGElement>('#map');
  const [details] = all('#details');
  // The markers that keep their places first are drawn last, on top.
  const markers = all<SVGGElement>('#map .marker').reverse();
  const numbersIn = (text = ''): number[] => text.split(' ').map(Number);
  const anchorOf = ({ dataset }: SVGGElement): SheetPoint => numbersIn(dataset.at) as SheetPoint;
  const tracks = all('[data-track]').map((group): Track & { group: HTMLElement } => {
    const pairs =
      group
        .querySelector('path')
        ?.getAttribute('d')
        ?.match(/[^ML]+/g) ?? [];
    return { ...JSON.parse(group.dataset.track ?? ''), points: pairs.map(numbersIn), group };
  });
  const pointers = new Map<number, SheetPoint>();
  /** The point in the middle of the window, and how many of the sheet's units make a pixel. */
  const view = { x: 0, y: 0, unit: 1, whole: 1 };
  let chosenRound: HTMLElement | undefined;
  let dragged = 0;
  let frame = 0;

  function draw(): void {
    const { x, y, unit } = view;
    const [width, height] = [map.clientWidth * unit, map.clientHeight * unit];
    const box: Box = [x - width / 2, y - height / 2, width, height];
    map.setAttribute('viewBox', box.join(' '));
    const shown = markers.filter((marker) => {
      const [atX, atY] = anchorOf(marker);
      const isShown =
        Math.abs(atX - x) < width / 2 &&
        Math.abs(atY - y) < height / 2 &&
        !marker.classList.contains('faded');
      marker.style.display = isShown ? '' : 'none';
      return isShown;
    });
    const wanted = shown.map((marker) => ({ point: anchorOf(marker), mayShrink: 'round' in marker.dataset }));
    const spots = spread(wanted, box, unit);
    for (const [index, { at, isDot }] of spots.entries()) {
      shown[index].setAttribute('transform', `translate(${at}) scale(${isDot ? 0.45 * unit : unit})`);
      shown[index].classList.toggle('dot', isDot);
    }
    const leaders = spots.map(({ at }, index) => `M${wanted[index].point}L${at}`);
    all('#map .leaders')[0].setAttribute('d', leaders.join(''));
    const inView = tracks.filter(({ group }) => !group.classList.contains('faded'));
    const taken = spots.map(({ at }) => at);
    all('#signs')[0].innerHTML = drawSigns(inView, taken, box, unit);
  }

  function pan(right: number, down: number): void {
    view.x += right * view.unit;
    view.y += down * view.unit;
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  }

  /** What lies under the point `about` of the screen stays there. */
  function zoom(factor: number, about?: SheetPoint): void {
    const { left, top, width, height } = map.getBoundingClientRect();
    const unit = Math.min(2 * view.whole, Math.max(view.whole / 200, view.unit / factor));
    const shift = view.unit / unit - 1;
    view.unit = unit;
    const [right, down] = about ? [about[0] - left - width / 2, about[1] - top - height / 2] : [0, 0];
    pan(right * shift, down * shift);
  }

  const unitOf = ([, , width, height]: number[]): number =>
    Math.max(width / (map.clientWidth || 1), height / (map.clientHeight || 1));

  /** The zoom stays the same share of the whole, so that turning a phone cuts no stops off. */
  function resize(): void {
    const whole = unitOf(numbersIn(map.dataset.box));
    Object.assign(view, { unit: whole * (view.unit / view.whole), whole });
    draw();
  }

  function frameChosen(): void {
    const box = numbersIn((chosenRound ?? map).dataset.box);
    view.whole = unitOf(numbersIn(map.dataset.box));
    Object.assign(view, { x: box[0] + box[2] / 2, y: box[1] + box[3] / 2, unit: unitOf(box) });
    draw();
  }

  function chooseRound(button?: HTMLElement): void {
    chosenRound = button;
    for (const other of all('[data-choose]')) other.setAttribute('aria-pressed', String(other === button));
    for (const part of all('[data-round]'))
      part.classList.toggle('faded', button !== undefined && part.dataset.round !== button.dataset.choose);
    chooseStop();
    frameChosen();
  }

  function chooseStop(stop?: string): void {
    for (const part of all('[data-stop]')) part.classList.toggle('chosen', part.dataset.stop === stop);
    const [row] = all('tr.chosen');
    details.hidden = !row;
    if (!row) return;
    const line = (tag: string, textContent: string | null): HTMLElement =>
      Object.assign(document.createElement(tag), { textContent });
    const headers = row.closest('table')?.querySelectorAll('th') ?? [];
    details.children[1].textContent = row.dataset.title ?? '';
    details.children[2].replaceChildren(
      ...[...row.children].flatMap((cell, column) => {
        if (cell.children.length > 0)
          return [...cell.querySelectorAll('dt, dd')].map((part) => part.cloneNode(true));
        return cell.textContent
          ? [line('dt', headers[column].textContent), line('dd', cell.textContent)]
          : [];
      }),
    );
    // On a narrow screen the card lies below the map.
    map.closest('.stage')?.scrollIntoView({ block: 'nearest' });
  }

  /** On a wide screen the card lies on the map, so what it would cover moves out beside it. */
  function uncover(marker: Element): void {
    const [own, card] = [marker, details].map((part) => part.getBoundingClientRect());
    if (!details.hidden && own.left < card.right && own.top < card.bottom && own.bottom > card.top)
      pan(own.left - card.right - 40, 0);
  }

  function choose(target: Element): void {
    const button = target.closest<HTMLElement>('[data-choose]');
    const stop = target.closest<HTMLElement>('[data-stop]')?.dataset.stop;
    if (button) chooseRound(button === chosenRound ? undefined : button);
    else if (map.contains(target)) {
      chooseStop(stop);
      uncover(target.closest('.marker') ?? target);
    } else if (stop) {
      const marker = markers.find(({ dataset }) => dataset.stop === stop);
      if (marker?.classList.contains('faded')) chooseRound();
      chooseStop(stop);
      if (marker) [view.x, view.y] = anchorOf(marker);
      if (marker) zoom(Math.max(1, (3 * view.unit) / view.whole));
    }
  }

  const actions: Record<string, () => void> = {
    '+': () => zoom(1.6),
    '=': () => zoom(1.6),
    '-': () => zoom(1 / 1.6),
    0: () => chooseRound(),
    Escape: () => chooseStop(),
    ArrowLeft: () => pan(-80, 0),
    ArrowRight: () => pan(80, 0),
    ArrowUp: () => pan(0, -80),
    ArrowDown: () => pan(0, 80),
  };
  for (const button of all('[data-key]')) button.onclick = actions[button.dataset.key ?? ''];
  document.addEventListener('click', ({ target }) => {
    if (dragged < 5 || !map.contains(target as Element)) choose(target as Element);
  });
  document.addEventListener('keydown', (event) => {
    const target = event.target as Element;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Enter' && target.matches('[data-stop]')) choose(target);
    // Outside the map, the arrows scroll as usual.
    if (!actions[event.key] || (event.key.startsWith('Arrow') && !target.closest('.stage'))) return;
    event.preventDefault();
    actions[event.key]();
  });
  map.addEventListener('wheel', (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.06 : 0.002)), [event.clientX, event.clientY]);
  });
  map.addEventListener('dblclick', ({ clientX, clientY }) => zoom(2, [clientX, clientY]));
  map.addEventListener('pointerdown', ({ pointerId, clientX, clientY, button }) => {
    if (pointers.size === 0) dragged = 0;
    if (button === 0) pointers.set(pointerId, [clientX, clientY]);
  });
  window.addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
    const before = pointers.get(pointerId);
    if (!before) return;
    const other = [...pointers.values()].find((point) => point !== before);
    pointers.set(pointerId, [clientX, clientY]);
    dragged += Math.hypot(clientX - before[0], clientY - before[1]);
    pan((before[0] - clientX) / pointers.size, (before[1] - clientY) / pointers.size);
    if (!other) return;
    const reach = (x: number, y: number): number => Math.hypot(x - other[0], y - other[1]) || 1;
    zoom(reach(clientX, clientY) / reach(...before), [(clientX + other[0]) / 2, (clientY + other[1]) / 2]);
  });
  for (const name of ['pointerup', 'pointercancel'] as const)
    window.addEventListener(name, ({ pointerId }) => pointers.delete(pointerId));
  new ResizeObserver(() => map.clientWidth > 0 && resize()).observe(map);
  frameChosen();
}
