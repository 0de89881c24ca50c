{% include "html/screen.js" %}

function setUpDice() {
  const { word, odds } = JSON.parse(one("#the_dice").textContent);
  const result = one(".result"), again = one(".again"), close = one(".close", result);
  let last = null;

  function drawn(chances) {
    let left = Math.random() * chances.reduce((sum, [, chance]) => sum + chance, 0);
    return (chances.find(([, chance]) => (left -= chance) < 0) ?? chances.at(-1))[0];
  }

  function copied(cell) {
    const copy = made("span", "", ...cell.cloneNode(true).childNodes);
    for (const named of all("[id]", copy)) named.removeAttribute("id");
    return copy;
  }

  function roll(table, button) {
    const total = drawn(odds[table.dataset.odds]);
    // Rows carry their totals, or cells do where a row holds several results.
    const results = all("[data-totals]", table), hits = results.filter((part) => {
      const ends = part.dataset.totals.split(" ").map(Number);
      return ends.some((low, at) => at % 2 === 0 && low <= total && total <= ends[at + 1]);
    });
    for (const part of results) part.classList.toggle("rolled", hits.includes(part));
    const cells = hits
      .flatMap((part) => part.cells ? [...part.cells].filter((cell) => cell.cellIndex !== Number(table.dataset.column)) : part)
      .filter((cell) => cell.hasChildNodes());
    const number = made("span", "total as-number", String(total).replace("-", "−"));
    number.dir = "ltr";
    const words = made("span", "row as-cell", ...cells.map(copied));
    one(".told").replaceChildren(number, " ", words);
    again.replaceChildren(...button.cloneNode(true).childNodes);
    again.setAttribute("aria-label", button.getAttribute("aria-label"));
    one("svg", again).classList.add("tumbling");
    result.classList.add("shown");
    if (words.scrollHeight > words.clientHeight) words.tabIndex = 0;
    last = { table, button };
  }

  function putAway() {
    if (result.contains(document.activeElement)) last.button.focus({ preventScroll: true });
    result.classList.remove("shown");
    one(".told").replaceChildren();
  }

  // The button takes the place of the die where the book prints it by itself: by the title, in a head or a heading.
  function place(table, button) {
    const die = table.dataset.die, head = one("thead th", table), section = table.closest("section");
    const isFirst = section && one("table", section) === table;
    const printed = one("caption .die", table) ?? (isFirst ? one(":scope > .heading .die", section) : null);
    if (printed) printed.replaceWith(button);
    else if (head?.textContent === die && !one("[id]", head)) head.replaceChildren(button);
    else table.createCaption().prepend(button);
  }

  for (const table of all("table[data-odds]")) {
    const name = made("span", "as-number", table.dataset.die);
    name.dir = "ltr";
    const button = made("button", "die", one("template", table.parentNode).content.cloneNode(true), name);
    button.setAttribute("aria-label", `${word} ${table.dataset.die}`);
    button.addEventListener("click", () => roll(table, button));
    place(table, button);
  }
  close.hidden = false;
  close.addEventListener("click", putAway);
  again.addEventListener("click", () => roll(last.table, last.button));
  addEventListener("keydown", (event) => event.key === "Escape" && putAway());
  addEventListener("hashchange", putAway);
}

function setUpMenu() {
  const menu = one(".menu"), close = one(".close", menu), opener = one(".to-menu");
  const links = all("li a", menu), wide = matchMedia("(min-width: 62em)");
  let current = null, isDue = false;

  function markPlace() {
    isDue = false;
    const here = links.findLast((link) => document.getElementById(link.hash.slice(1)).getBoundingClientRect().top < 120);
    if (here === current) return;
    current?.removeAttribute("aria-current");
    (current = here)?.setAttribute("aria-current", "location");
    if (wide.matches && here && !menu.matches(":hover, :focus-within")) {
      menu.scrollTop = here.offsetTop - menu.clientHeight / 2;
    }
  }

  addEventListener("scroll", () => {
    if (!isDue) setTimeout(markPlace, 150);
    isDue = true;
  });
  if (!menu.showPopover) return;
  menu.popover = "auto";
  close.hidden = false;
  opener.addEventListener("click", (event) => {
    event.preventDefault();
    markPlace();
    if (!wide.matches) menu.showPopover();
    (current ?? links[0] ?? menu).focus();
  });
  menu.addEventListener("click", (event) => event.target.closest("a, button") && menu.togglePopover(false));
  menu.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget && !menu.contains(relatedTarget)) setTimeout(() => menu.togglePopover(false));
  });
}

setUpDark();
setUpDice();
setUpMenu();
setUpScrolling();
