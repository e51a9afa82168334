"use strict";
(() => {
  // src/dom.ts
  function fill(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
      element.setAttribute(name, String(value));
    }
    element.append(...children);
    return element;
  }
  function html(tag, attributes, ...children) {
    return fill(document.createElement(tag), attributes, children);
  }
  function svg(tag, attributes, ...children) {
    return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
  }
  function button(text, className, onClick) {
    const element = html("button", { class: className }, text);
    element.addEventListener("click", onClick);
    return element;
  }
  function byId(id, type) {
    const element = document.getElementById(id);
    if (!(element instanceof type)) {
      throw new Error(`the page has no ${id}`);
    }
    return element;
  }
  function part(id) {
    return byId(id, HTMLElement);
  }
  function capital(text) {
    return text.charAt(0).toUpperCase() + text.slice(1);
  }

  // src/layout.ts
  function upTo(last) {
    return Array.from({ length: last + 1 }, (_, number) => number);
  }

  // src/seats.ts
  var SEATS = [0, 1];
  var SIDES = ["Dark", "Light"];

  // src/points.ts
  var NUMBERS_HEIGHT = 18;
  var MAX_RADIUS = 17;
  var MIN_FIELD_HEIGHT = 200;
  var WAYS_HEIGHT = 30;
  var MAX_SHOWN = 4;
  var MIN_WIDTH_FOR_NUMBER = 16;
  var TRAY = 1.3;
  var BAR = 0.3;
  function points(board, width) {
    const columns = Math.ceil(board.track / 2);
    const columnAfterBar = board.track % 4 === 0 ? board.track / 4 : columns;
    const pointWidth = width / (columns + TRAY + (columnAfterBar < columns ? BAR : 0));
    const radius = Math.min(MAX_RADIUS, 0.46 * pointWidth);
    const fieldHeight = Math.max(MIN_FIELD_HEIGHT, 4 * Math.min(MAX_SHOWN, board.pieces + 1) * radius + WAYS_HEIGHT);
    const height = fieldHeight + 2 * NUMBERS_HEIGHT;
    const isHand = (space) => space === 0 || space > board.track;
    const isBelow = (space) => space <= columns;
    const box = (space) => {
      const column = isBelow(space) ? space - 1 : 2 * columns - space;
      const x = isHand(space) ? 0 : (TRAY + column + (column >= columnAfterBar ? BAR : 0)) * pointWidth;
      const gap = isHand(space) ? 0 : WAYS_HEIGHT / 2;
      const y = isBelow(space) ? height / 2 + gap : NUMBERS_HEIGHT;
      return { x, y, width: isHand(space) ? (TRAY - 0.15) * pointWidth : pointWidth, height: fieldHeight / 2 - gap };
    };
    const inward = (space, distance) => [
      box(space).x + box(space).width / 2,
      isBelow(space) ? height - NUMBERS_HEIGHT - distance : NUMBERS_HEIGHT + distance
    ];
    const top = (space, count) => inward(space, 1 + radius * (2 * Math.min(Math.max(count, 1), MAX_SHOWN) - 1));
    const drawSpace = (space) => {
      const [x, y] = inward(space, -NUMBERS_HEIGHT / 2);
      const name = isHand(space) ? board.home : pointWidth >= MIN_WIDTH_FOR_NUMBER || space % 2 === 1 ? space : "";
      const label = svg("text", { x, y, class: "number small" }, String(name));
      if (isHand(space)) {
        return [svg("rect", { ...box(space), class: "masonry" }), label];
      }
      const base = inward(space, 0)[1];
      const d = `M${x - pointWidth / 2},${base}L${inward(space, (fieldHeight - WAYS_HEIGHT) / 2)}L${x + pointWidth / 2},${base}`;
      return [svg("path", { d, class: space % 2 === 0 ? "point" : "point odd" }), label];
    };
    const pieces = (pile) => pile.pieces.slice(0, MAX_SHOWN).map((seat, level) => {
      const [x, y] = top(pile.space, level + 1);
      const piece = svg("g", { class: `piece seat-${seat}` }, svg("circle", { cx: x, cy: y, r: radius - 0.5 }));
      if (level === 0 && pile.pieces.length > MAX_SHOWN) {
        piece.append(svg("text", { x, y, "font-size": Math.max(11, 1.2 * radius) }, String(pile.pieces.length)));
      }
      return piece;
    });
    const drawWay = (seat) => {
      const y = height / 2 + (seat === 0 ? 7 : -7);
      const [first, last] = seat === 0 ? [1, board.track] : [board.track, 1];
      const words = `${SIDES[seat]} → ${first} to ${last}, then bears off`;
      return svg("text", { x: TRAY * pointWidth + 4, y, class: "way" }, words);
    };
    const field = { x: TRAY * pointWidth, y: NUMBERS_HEIGHT, width: width - TRAY * pointWidth, height: fieldHeight };
    const bar = { ...field, x: (TRAY + columnAfterBar) * pointWidth, width: BAR * pointWidth };
    return {
      height,
      ground: [
        svg("rect", { ...field, class: "tile" }),
        ...columnAfterBar < columns ? [svg("rect", { ...bar, class: "masonry" })] : [],
        ...upTo(board.track + 1).flatMap(drawSpace),
        ...SEATS.map(drawWay)
      ],
      box,
      top,
      pieces,
      bow: (from, to) => Math.sign(height - from[1] - to[1]) * 3 * radius
    };
  }

  // src/road.ts
  var MIN_SPACE_WIDTH = 29;
  var WRAPPED_SPACE_WIDTH = 36;
  var MAX_PIECE_WIDTH = 46;
  var SKY = 34;
  var ROAD_HEIGHT = 28;
  var CITY_HEIGHT = 24;
  var WINDING_SHARE = 0.4;
  function isTurned(pile) {
    return pile.pieces.length === 1 && pile.heads_down !== null;
  }
  function road(board, width) {
    const places = board.track + 2;
    const rows = width / places >= MIN_SPACE_WIDTH ? 1 : Math.ceil(places / Math.floor(width / WRAPPED_SPACE_WIDTH));
    const columns = Math.ceil(places / rows);
    const spaceWidth = width / columns;
    const pieceWidth = Math.min(MAX_PIECE_WIDTH, 0.84 * spaceWidth);
    const pieceHeight = Math.min(Math.max(11, 0.36 * pieceWidth), (rows > 1 ? 38 : 110) / board.pieces);
    const [sky, cityHeight] = rows > 1 ? [WINDING_SHARE * SKY, WINDING_SHARE * CITY_HEIGHT] : [SKY, CITY_HEIGHT];
    const rowHeight = sky + cityHeight + Math.max(3, board.pieces) * pieceHeight + ROAD_HEIGHT;
    const rowOf = (space) => Math.floor(space / columns);
    const runsRight = (space) => rowOf(space) % 2 === 0;
    const isCity = (space) => space === 0 || space === places - 1;
    const box = (space) => {
      const column = runsRight(space) ? space % columns : columns - 1 - space % columns;
      return { x: column * spaceWidth, y: rowOf(space) * rowHeight, width: spaceWidth, height: rowHeight };
    };
    const foot = (space) => [box(space).x + spaceWidth / 2, box(space).y + rowHeight - ROAD_HEIGHT];
    const top = (space, count) => {
      const [x, y] = foot(space);
      return [x, y - (isCity(space) ? cityHeight : 0) - count * pieceHeight];
    };
    const drawSpace = (space) => {
      const [x, y] = foot(space);
      const isSafe = board.safe.includes(space);
      const tile = { x: box(space).x + 1, y: y + 2, width: spaceWidth - 2, height: ROAD_HEIGHT - 4, rx: 5 };
      const name = isCity(space) ? SIDES[space === 0 ? 0 : 1] : String(space);
      const shapes = [
        svg("rect", { ...tile, class: isCity(space) ? "masonry" : isSafe ? "tile safe" : "tile" }),
        svg("text", { x, y: y + ROAD_HEIGHT / 2, class: isCity(space) ? "number small" : "number" }, name)
      ];
      if (isSafe) {
        shapes.push(svg("text", { x, y: y - 8, class: "number small" }, "safe"));
      }
      for (const step of isCity(space) ? [0, 1, 2] : []) {
        const stepWidth = Math.min(spaceWidth - 2, 76) * (1 - 0.16 * step);
        const height = cityHeight / 3;
        const block = { x: x - stepWidth / 2, y: y + 2 - (step + 1) * height, width: stepWidth, height };
        shapes.push(svg("rect", { ...block, class: "masonry" }));
      }
      return shapes;
    };
    const drawJoin = (space) => {
      const [[fromX, fromY], [x, y]] = [foot(space - 1), foot(space)];
      if (fromY !== y) {
        return svg("path", { d: `M${x},${fromY + ROAD_HEIGHT}V${y}`, class: "ramp" });
      }
      const size = Math.min(4, spaceWidth / 11);
      return svg("ellipse", { cx: (fromX + x) / 2, cy: y + ROAD_HEIGHT / 2, rx: size, ry: 1.7 * size, class: "maize" });
    };
    const pieces = (pile) => pile.pieces.map((seat, level) => {
      const [x, y] = top(pile.space, level + 1);
      const shape = { x: x - pieceWidth / 2, y, width: pieceWidth, height: pieceHeight - 1, rx: pieceHeight / 2.2 };
      const piece = svg("g", { class: `piece seat-${seat}${isTurned(pile) ? " turned" : ""}` }, svg("rect", shape));
      if (level === pile.pieces.length - 1 && !isCity(pile.space)) {
        const way = (pile.heads_down ?? seat === 1) === runsRight(pile.space) ? -1 : 1;
        const size = 0.24 * pieceHeight;
        const middle = y + (pieceHeight - 1) / 2;
        const d = `M${x - way * size},${middle - size}l${2 * way * size},${size}l${-2 * way * size},${size}`;
        piece.append(svg("path", { d, class: "heading" }));
      }
      return piece;
    });
    const spaces = upTo(places - 1);
    return {
      height: rows * rowHeight,
      ground: [...spaces.flatMap(drawSpace), ...spaces.slice(1).map(drawJoin)],
      box,
      top,
      pieces,
      bow: (from, to) => -Math.min(sky + 12, 22 + Math.abs(to[0] - from[0]) / 5)
    };
  }

  // src/board.ts
  var HEAD_LENGTH = 9;
  var SLIDE_MILLISECONDS = 380;
  function drawBoard(view, width, marks) {
    const layout = view.board.folded ? points(view.board, width) : road(view.board, width);
    const countOn = (space) => view.piles.find((pile) => pile.space === space)?.pieces.length ?? 0;
    const ends = ([from, to]) => [
      layout.top(from, countOn(from)),
      layout.top(to, countOn(to))
    ];
    const arrows = (moves, className) => moves.flatMap(({ path }) => path ? [drawArrow(layout, ends(path), className)] : []);
    const lastPath = marks.slides ? view.trail.at(-1)?.path : null;
    const pieces = view.piles.flatMap((pile) => {
      const shapes = layout.pieces(pile);
      const isHome = pile.space === 0 || pile.space > view.board.track;
      if (lastPath?.[1] === pile.space && !isHome) {
        slide(shapes.at(-1), ends(lastPath));
      }
      return shapes;
    });
    const box = { width, height: layout.height, viewBox: `0 0 ${width} ${layout.height}` };
    const board = svg("svg", { ...box, role: "img", "aria-label": describe(view) }, ...layout.ground);
    for (const space of marks.targets.keys()) {
      const { x, y, width: width2, height } = layout.box(space);
      board.append(svg("rect", { x: x + 1, y: y + 1, width: width2 - 2, height: height - 2, rx: 7, class: "target" }));
    }
    board.append(...pieces, ...arrows(view.trail, "trail"), ...arrows(marks.offered, "offered"));
    board.append(...arrows(marks.hinted ? [marks.hinted] : [], "hinted"));
    for (const [space, pick] of marks.targets) {
      const handle = svg("rect", { ...layout.box(space), class: "handle", "data-space": space });
      handle.addEventListener("click", pick);
      board.append(handle);
    }
    return board;
  }
  function drawArrow(layout, [from, to], className) {
    const bow = layout.bow(from, to);
    const level = bow < 0 ? Math.min(from[1], to[1]) : Math.max(from[1], to[1]);
    const control = [(from[0] + to[0]) / 2, level + bow];
    const angle = Math.atan2(to[1] - control[1], to[0] - control[0]);
    const barb = (turn) => [
      to[0] - HEAD_LENGTH * Math.cos(angle + turn),
      to[1] - HEAD_LENGTH * Math.sin(angle + turn)
    ];
    return svg(
      "g",
      { class: `arrow ${className}` },
      svg("path", { d: `M${from}Q${control} ${barb(0)}`, class: "shaft" }),
      svg("path", { d: `M${to}L${barb(0.5)}L${barb(-0.5)}Z` })
    );
  }
  function slide(piece, [from, to]) {
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
      const start = `translate(${from[0] - to[0]}px, ${from[1] - to[1]}px)`;
      piece?.animate({ transform: [start, "none"] }, { duration: SLIDE_MILLISECONDS, easing: "ease-in-out" });
    }
  }
  function describe(view) {
    const piles = view.piles.map((pile) => {
      const { space, pieces } = pile;
      const owner = pieces.at(-1) ?? 0;
      const own = pieces.filter((seat) => seat === owner).length;
      const place = space === 0 || space > view.board.track ? `in its ${view.board.home}` : `on ${space}`;
      const load = own < pieces.length ? `, holding ${pieces.length - own}` : "";
      return `${SIDES[owner]} has ${own} ${place}${load}${isTurned(pile) ? ", turned round" : ""}.`;
    });
    return ["The board.", ...piles].join(" ");
  }

  // src/controls.ts
  var MAX_MOVES_AT_ONCE = 6;
  function controls(table) {
    const { view, players } = table;
    const name = SIDES[view.seat];
    const isPerson = players[view.seat] === "person";
    const isYou = isPerson && players.some((sitter) => sitter !== "person");
    const only = (prompt, ...buttons) => ({
      prompt,
      buttons,
      targets: /* @__PURE__ */ new Map(),
      offered: []
    });
    if (view.phase === "won") {
      return only(isYou ? "You win!" : `${name} wins.`, button("Play again", "primary", table.playAgain));
    }
    if (view.must_pass) {
      return only(`${isYou ? "You" : name} cannot move, whatever the throw.`);
    }
    if (view.phase === "throw" && table.hasRealThrows) {
      return only(`What did ${isYou ? "you" : name} throw?`, ...numberButtons(table));
    }
    if (!isPerson) {
      return only(`${name} is playing…`);
    }
    if (view.phase === "throw") {
      const isAgain = view.thrown?.seat === view.seat;
      return only(
        isAgain ? `${isYou ? "You have" : `${name} has`} another throw.` : isYou ? "Your turn." : `${name}'s turn.`,
        button(isAgain ? "Throw again" : "Throw", "primary throw", () => table.act("cast"))
      );
    }
    return choosing(table, isYou ? "" : `${name}: `);
  }
  function numberButtons({ view, draft, act, amend }) {
    const entered = draft.numbers ?? [];
    const enter = (number) => {
      const numbers = [...entered, number];
      if (numbers.length < view.board.numbers_a_throw) {
        amend({ numbers });
      } else {
        act({ enter: numbers.join(",") });
      }
    };
    const buttons = view.board.numbers.map((number) => button(String(number), "primary numeral", () => enter(number)));
    return entered.length > 0 ? [...buttons, button(`Clear ${entered.join(", ")}`, "", () => amend({}))] : buttons;
  }
  function choosing({ view, draft, act, amend }, address) {
    const make = (move) => act({ move: view.moves.indexOf(move) });
    const moveButton = (move) => button(capital(move.text), move.captures ? "primary move captures" : "primary move", () => make(move));
    const movesFrom = (space) => view.moves.filter(({ path }) => path?.[0] === space);
    const pick = (from) => {
      const [move, ...others] = movesFrom(from);
      if (move && others.length === 0) {
        make(move);
      } else {
        amend(from === draft.from ? {} : { from });
      }
    };
    const starts = [...new Set(view.moves.flatMap(({ path }) => path ? [path[0]] : []))].sort((a, b) => a - b);
    const targets = new Map(starts.map((from) => [from, () => pick(from)]));
    if (draft.from !== void 0) {
      const offered2 = movesFrom(draft.from);
      const ends = new Map(offered2.map((move) => [move.path?.[1] ?? 0, () => make(move)]));
      ends.set(draft.from, () => amend({}));
      const buttons = [...offered2.map(moveButton), button("Another piece", "", () => amend({}))];
      return { prompt: `${address}Where to?`, buttons, targets: ends, offered: offered2 };
    }
    if (view.moves.length > MAX_MOVES_AT_ONCE && view.board.folded) {
      const nameOf = (space) => space === 0 || space > view.board.track ? view.board.home : `${space}`;
      const picks = starts.map((from) => button(capital(nameOf(from)), "primary numeral", () => amend({ from })));
      const stopping = view.moves.filter(({ path }) => !path).map(moveButton);
      const hinted = view.hint ? view.moves[view.hint.place] : void 0;
      if (hinted?.path) {
        targets.set(hinted.path[1], () => make(hinted));
      }
      return { prompt: `${address}Move from where?`, buttons: [...picks, ...stopping], targets, offered: [] };
    }
    const offered = view.moves.filter(({ path }) => draft.to === void 0 || path?.[1] === draft.to);
    for (const to of new Set(offered.flatMap(({ path }) => path ? [path[1]] : []))) {
      const [move, ...others] = offered.filter(({ path }) => path?.[1] === to);
      targets.set(to, () => move && others.length === 0 ? make(move) : amend(to === draft.to ? {} : { to }));
    }
    if (draft.to !== void 0) {
      const starts2 = new Map(offered.map((move) => [move.path?.[0] ?? 0, () => make(move)]));
      const buttons = [...offered.map(moveButton), button("Another move", "", () => amend({}))];
      return { prompt: `${address}With which piece?`, buttons, targets: starts2, offered };
    }
    const prompt = view.moves.length === 1 ? "There is only one move." : "Choose a move, here or on the board.";
    return { prompt: address + prompt, buttons: offered.map(moveButton), targets, offered };
  }

  // src/memory.ts
  var KEY = `puluc ${document.title} ${document.getElementById("game")?.dataset.offers}`;
  var storage = ["localStorage", "sessionStorage"].flatMap((name) => {
    try {
      window[name].setItem("puluc", "");
      window[name].removeItem("puluc");
      return [window[name]];
    } catch {
      return [];
    }
  })[0];
  var isKept = storage !== void 0 || window.parent === window;
  var known = null;
  function stored() {
    return storage ? storage.getItem(KEY) : window.name.startsWith(KEY) ? window.name.slice(KEY.length) : null;
  }
  function remember(memory) {
    const text = JSON.stringify(memory);
    try {
      if (storage) {
        storage.setItem(KEY, text);
      } else {
        window.name = KEY + text;
      }
      known = text;
    } catch {
    }
  }
  function recall() {
    if (stored() === known) {
      return null;
    }
    known = stored();
    try {
      const memory = JSON.parse(known ?? "null");
      return memory?.format === 1 ? memory : null;
    } catch {
      return null;
    }
  }

  // src/messages.ts
  var VERSION = 2;

  // src/module.ts
  async function unpack(id) {
    const packed = Uint8Array.from(atob(part(id).textContent ?? ""), (letter) => letter.charCodeAt(0));
    return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
  }
  async function loadModule() {
    const { instance } = await WebAssembly.instantiate(await unpack("module"));
    const exports = instance.exports;
    const bytes = (length) => {
      const start = exports.buffer(length);
      return new Uint8Array(exports.memory.buffer, start, length);
    };
    const call = (work, input) => {
      bytes(input.length).set(input);
      const answer = JSON.parse(new TextDecoder().decode(bytes(work())));
      if (answer.error !== void 0) {
        throw new Error(answer.error);
      }
      return answer;
    };
    if (call(exports.add_experts, new Uint8Array(await unpack("experts"))) !== VERSION) {
      throw new Error("the script and the module of this page are of different versions");
    }
    return (request) => call(exports.answer, new TextEncoder().encode(JSON.stringify(request)));
  }

  // src/moments.ts
  var MAX_LINES_SPOKEN = 6;
  function announce(before, after, players) {
    const news = after.news.at(-1);
    if (news && (after.phase !== "choice" || before.phase === "throw" && players[after.seat] === "person")) {
      part("spoken").append(html("p", {}, news.text));
      if (part("spoken").children.length > MAX_LINES_SPOKEN) {
        part("spoken").firstChild?.remove();
      }
    }
    const moment = momentOf(before, after, players);
    if (moment) {
      const [kind, words] = moment;
      part("moment").replaceChildren(html("b", { class: `${kind} seat-${before.seat}` }, words));
    }
  }
  function clearMoment() {
    part("moment").replaceChildren();
  }
  function momentOf(before, after, players) {
    const name = SIDES[before.seat];
    const scored = after.scores[before.seat] - before.scores[before.seat];
    if (after.phase === "won") {
      const isYou = players[after.seat] === "person" && players.some((sitter) => sitter !== "person");
      return ["win", isYou ? "You win!" : `${name} wins!`];
    }
    if (scored > 0) {
      return ["score", after.board.folded ? `${name} bears off` : `${name} scores ${scored}!`];
    }
    if (before.phase === "choice" && after.trail.at(-1)?.captures) {
      return ["capture", after.board.folded ? `${name} hits!` : `${name} captures!`];
    }
    return void 0;
  }

  // src/review.ts
  var CURVE_HEIGHT = 150;
  var MARGIN = { left: 42, right: 6, top: 10, bottom: 24 };
  function showReview(review) {
    part("review").hidden = review === null;
    if (review === null) {
      return;
    }
    const list = (sentences) => html("ul", {}, ...sentences.map((text) => html("li", {}, text)));
    const mistakes = review.mistakes.length > 0 ? [html("h3", {}, "Moves to learn from"), list(review.mistakes)] : [];
    part("verdict").replaceChildren(
      list(review.sentences),
      html("h3", {}, `${SIDES[0]}'s chance to win, turn by turn`),
      drawCurve(review.chances, part("verdict").clientWidth),
      ...mistakes,
      html("p", { class: "aside" }, review.method)
    );
    byId("record", HTMLTextAreaElement).value = review.record;
    byId("save", HTMLAnchorElement).href = `data:text/plain;charset=utf-8,${encodeURIComponent(review.record)}`;
  }
  function drawCurve(chances, width) {
    const turns = chances.length - 1;
    const x = (turn) => MARGIN.left + (width - MARGIN.left - MARGIN.right) * turn / turns;
    const y = (chance) => MARGIN.top + (CURVE_HEIGHT - MARGIN.top - MARGIN.bottom) * (1 - chance);
    const grid = [0, 0.5, 1].flatMap((chance) => [
      svg("path", { d: `M${x(0)},${y(chance)}H${x(turns)}`, class: "grid" }),
      svg("text", { x: MARGIN.left - 6, y: y(chance), "text-anchor": "end" }, `${100 * chance}%`)
    ]);
    return svg(
      "svg",
      { viewBox: `0 0 ${width} ${CURVE_HEIGHT}`, class: "curve", role: "img", "aria-label": "A curve of that chance" },
      ...grid,
      svg("text", { x: x(0), y: CURVE_HEIGHT - 9 }, "Start"),
      svg("text", { x: x(turns), y: CURVE_HEIGHT - 9, "text-anchor": "end" }, `Turn ${turns}`),
      svg("polyline", { points: chances.map((chance, turn) => `${x(turn)},${y(chance)}`).join(" ") })
    );
  }

  // src/settings.ts
  var MENUS = ["offer", "opponent", "side"];
  var SWITCHES = ["show-chance", "real-throws", "quick"];
  var offers = JSON.parse(part("game").dataset.offers ?? "[]");
  function chosen(id) {
    return byId(id, HTMLSelectElement).value;
  }
  function isOn(id) {
    return byId(id, HTMLInputElement).checked;
  }
  function readSettings() {
    return Object.fromEntries([...MENUS.map((id) => [id, chosen(id)]), ...SWITCHES.map((id) => [id, isOn(id)])]);
  }
  function restoreSettings(settings) {
    for (const id of MENUS) {
      byId(id, HTMLSelectElement).value = String(settings[id]);
    }
    for (const id of SWITCHES) {
      byId(id, HTMLInputElement).checked = settings[id] === true;
    }
  }
  function newSetup() {
    const offer = offers[Number(chosen("offer"))];
    if (!offer) {
      throw new Error("the page offers no such rules");
    }
    const opponent = chosen("opponent");
    const players = chosen("side") === "0" ? ["person", opponent] : [opponent, "person"];
    return { rules: offer.rules, players, seed: crypto.getRandomValues(new Uint32Array(1))[0] ?? 0, actions: [] };
  }
  function showRules(setup) {
    const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
    document.querySelectorAll(".rules").forEach((rules, place) => {
      rules.hidden = place !== offers.findIndex((offer) => isSame(offer.rules, setup.rules));
      if (!rules.hidden) {
        part("variant").textContent = rules.dataset.name ?? "";
      }
    });
    const next = newSetup();
    const computerOf = ({ players }) => players.find((sitter) => sitter !== "person");
    part("offer-pending").hidden = isSame(next.rules, setup.rules);
    part("opponent-pending").hidden = computerOf(next) === computerOf(setup);
    part("side-pending").hidden = computerOf(setup) === void 0 || setup.players[Number(chosen("side"))] === "person";
  }

  // src/standings.ts
  function drawToken(seat) {
    return html("span", { class: `token seat-${seat}` });
  }
  function drawPlayers(view, players) {
    const isBetweenFriends = players.every((sitter) => sitter === "person");
    return SEATS.map((seat) => {
      const who = players[seat] === "person" ? "you" : players[seat];
      const name = html("b", {}, isBetweenFriends ? SIDES[seat] : `${SIDES[seat]}: ${who}`);
      const score = html("small", {}, `${view.scores[seat]} of ${view.board.pieces} ${view.board.gone}`);
      const className = view.seat === seat ? "player active" : "player";
      return html("div", { class: className }, drawToken(seat), html("span", {}, name, score));
    });
  }
  function drawChance(view) {
    const [least, most] = view.phase === "won" ? [0, 100] : [1, 99];
    const percent = Math.min(most, Math.max(least, Math.round(100 * view.chance)));
    return [
      html("b", {}, `${SIDES[0]} ${percent}%`),
      html("div", { class: "bar" }, html("div", { style: `width: ${percent}%` })),
      html("b", {}, `${100 - percent}% ${SIDES[1]}`),
      html("small", {}, "The chance to win, as the expert judges it")
    ];
  }

  // src/taps.ts
  var DOUBLE_TAP_MILLISECONDS = 400;
  var AFTER_A_WIN_MILLISECONDS = 1200;
  var deafUntil = 0;
  function holdTaps(isWon) {
    deafUntil = performance.now() + (isWon ? AFTER_A_WIN_MILLISECONDS : DOUBLE_TAP_MILLISECONDS);
  }
  function guardTaps() {
    const guard = (event) => {
      const isTooSoon = event instanceof MouseEvent && event.detail > 0 && performance.now() < deafUntil;
      if (isTooSoon || event instanceof KeyboardEvent && event.repeat && event.key === "Enter") {
        event.stopPropagation();
        event.preventDefault();
      }
    };
    part("table").addEventListener("click", guard, { capture: true });
    part("table").addEventListener("keydown", guard, { capture: true });
  }

  // src/thrown.ts
  var PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
  function drawThrown(thrown, hasPips, tumbles) {
    const sticks = thrown.sticks.map((fall) => html("span", { class: "fall" }, ...fall.map(drawStick)));
    const dice = thrown.dice.map((number) => drawDie(number, hasPips));
    for (const number of thrown.used) {
      const isUnused = (die, place) => thrown.dice[place] === number && !die.classList.contains("used");
      dice.find(isUnused)?.classList.add("used");
    }
    return [
      html("div", { class: tumbles ? "things tumbling" : "things", "aria-hidden": "true" }, ...sticks, ...dice),
      html("p", {}, `${SIDES[thrown.seat]} threw `, html("b", {}, thrown.text))
    ];
  }
  function drawStick(isFaceUp) {
    return html("span", { class: isFaceUp ? "stick marked" : "stick" });
  }
  function drawDie(number, hasPips) {
    const pips = hasPips ? PIPS[number] : void 0;
    if (!pips) {
      return html("span", { class: "die numeral" }, String(number));
    }
    const drawPip = (place) => html("i", { style: `grid-area: ${Math.floor(place / 3) + 1} / ${place % 3 + 1}` });
    return html("span", { class: "die" }, ...pips.map(drawPip));
  }

  // src/main.ts
  var PAUSE_MILLISECONDS = 950;
  var QUICK_PAUSE_MILLISECONDS = 120;
  var UNSEEN_WIDTH = 320;
  var Game = class {
    constructor(ask) {
      this.ask = ask;
      this.view = ask({ start: this.setup });
      if (!this.catchUp()) {
        this.show();
      }
    }
    ask;
    view;
    setup = newSetup();
    previous;
    draft = {};
    review = null;
    timer;
    /** Whether the reader last used the buttons of a turn, so that the next ones should get the focus. */
    followsFocus = false;
    listen() {
      guardTaps();
      addEventListener("storage", () => this.catchUp());
      part("back").addEventListener("click", () => this.startAgain(this.previous));
      part("ask-hint").addEventListener("click", () => this.request("hint"));
      part("undo").addEventListener("click", () => {
        this.request("undo");
        if (!this.view.can_undo) {
          part("choices").querySelector("button")?.focus({ preventScroll: true });
        }
      });
      part("again").addEventListener("click", () => this.askToStartAgain());
      part("ask-review").addEventListener("click", () => {
        this.review = this.review ? null : this.ask("review").review;
        this.show();
        part("review").scrollIntoView({ block: "nearest" });
      });
      for (const id of MENUS) {
        part(id).addEventListener("change", () => this.hasBegun() ? this.show() : this.startAgain());
      }
      for (const id of SWITCHES) {
        part(id).addEventListener("change", () => this.show());
      }
      document.addEventListener("focusin", ({ target }) => {
        this.followsFocus = target instanceof Node && part("choices").contains(target);
      });
      let width = part("board").clientWidth;
      addEventListener("resize", () => {
        if (width !== part("board").clientWidth) {
          width = part("board").clientWidth;
          this.show();
        }
      });
    }
    /** Takes over a game that was stored before a reload, or by another tab. Returns whether there was one. */
    catchUp() {
      const memory = recall();
      if (memory === null) {
        return false;
      }
      try {
        this.ask({ start: memory.setup });
      } catch {
        this.ask({ start: this.soFar() });
        return false;
      }
      restoreSettings(memory.settings);
      this.previous = memory.previous;
      this.begin(memory.setup);
      return true;
    }
    soFar() {
      return { ...this.setup, actions: this.view.actions };
    }
    /** Whether the reader has made decisions that a new game would lose. */
    hasBegun() {
      return this.view.can_undo;
    }
    /** An iframe may forbid dialogs, so the button itself asks. */
    askToStartAgain() {
      const again = part("again");
      if (this.hasBegun() && this.view.phase !== "won" && !again.classList.contains("asking")) {
        again.classList.add("asking");
        again.textContent = "Give up?";
        holdTaps(false);
      } else {
        this.startAgain();
      }
    }
    startAgain(setup = newSetup()) {
      if (!this.catchUp()) {
        this.previous = this.hasBegun() ? this.soFar() : setup === this.previous ? void 0 : this.previous;
        this.begin(setup);
      }
    }
    begin(setup) {
      this.setup = setup;
      this.review = null;
      clearMoment();
      this.update(this.ask({ start: setup }));
    }
    request(request) {
      if (this.catchUp()) {
        return;
      }
      const action = typeof request === "object" && "act" in request ? request.act : void 0;
      const view = this.ask(request);
      clearMoment();
      if (action !== void 0) {
        announce(this.view, view, this.setup.players);
      }
      this.update(view, action);
    }
    update(view, latest) {
      if (view.phase === "won" || this.review && this.setup.players[view.seat] === "person") {
        this.review = this.ask("review").review;
      }
      this.view = view;
      this.draft = {};
      this.show(latest);
      if (view.hint === null && latest !== "think") {
        holdTaps(view.phase === "won");
      }
    }
    /** Draws everything. What the `latest` action did is animated. */
    show(latest) {
      const { view, setup } = this;
      const isPerson = setup.players[view.seat] === "person";
      const hasThrown = latest === "cast" || typeof latest === "object" && "enter" in latest;
      const { prompt, buttons, targets, offered } = controls({
        view,
        players: setup.players,
        draft: this.draft,
        hasRealThrows: isOn("real-throws"),
        act: (action) => this.request({ act: action }),
        amend: (draft) => {
          this.draft = draft;
          this.show();
          if (draft.numbers === void 0) {
            holdTaps(false);
          }
        },
        playAgain: () => this.startAgain()
      });
      const hinted = view.hint ? view.moves[view.hint.place] : void 0;
      const marks = { targets, offered, hinted, slides: latest !== void 0 && !hasThrown };
      const hasPips = Math.max(...view.board.numbers) === 6;
      part("players").replaceChildren(...drawPlayers(view, setup.players));
      part("chance").hidden = !isOn("show-chance");
      part("chance").replaceChildren(...drawChance(view));
      part("board").replaceChildren(drawBoard(view, part("board").clientWidth || UNSEEN_WIDTH, marks));
      part("thrown").replaceChildren(...view.thrown ? drawThrown(view.thrown, hasPips, hasThrown) : []);
      part("prompt").textContent = prompt;
      part("hint").textContent = view.hint?.text ?? "";
      part("news").replaceChildren(
        ...view.news.toReversed().map(({ seat, text }) => html("li", {}, drawToken(seat), text))
      );
      part("choices").replaceChildren(...buttons);
      if (this.followsFocus) {
        buttons[0]?.focus({ preventScroll: true });
      }
      byId("ask-hint", HTMLButtonElement).disabled = !(isPerson && view.phase === "choice");
      byId("undo", HTMLButtonElement).disabled = !view.can_undo;
      byId("ask-review", HTMLButtonElement).disabled = view.trail.length === 0;
      part("again").classList.remove("asking");
      part("again").textContent = "New game";
      part("ask-review").setAttribute("aria-expanded", String(this.review !== null));
      part("back").hidden = this.previous === void 0;
      showReview(this.review);
      showRules(setup);
      const memory = { format: 1, setup: this.soFar(), previous: this.previous, settings: readSettings() };
      remember(memory);
      this.playUnasked();
    }
    /** The computer's throws and moves, and the throw of a person who could move with none. */
    playUnasked() {
      clearTimeout(this.timer);
      const { seat, phase, must_pass: mustPass } = this.view;
      const waitsForPerson = this.setup.players[seat] === "person" && !mustPass;
      if (waitsForPerson || phase === "won" || phase === "throw" && isOn("real-throws") && !mustPass) {
        return;
      }
      const pause = isOn("quick") ? QUICK_PAUSE_MILLISECONDS : PAUSE_MILLISECONDS;
      this.timer = setTimeout(() => this.request({ act: phase === "throw" ? "cast" : "think" }), pause);
    }
  };
  function explainFailure(error) {
    if (typeof DecompressionStream === "undefined") {
      return;
    }
    const isBlocked = typeof WebAssembly === "undefined" || error instanceof WebAssembly.CompileError;
    part("prompt").textContent = isBlocked ? "The game needs WebAssembly, which this site or this browser has blocked. A site allows it with 'wasm-unsafe-eval' in its Content-Security-Policy." : `The game could not start: ${error}`;
  }
  loadModule().then((ask) => {
    part("unkept").hidden = isKept;
    new Game(ask).listen();
  }).catch(explainFailure);
})();
