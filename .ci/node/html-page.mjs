// Drives a page of the html renderer: node html-page.mjs CHROMIUM SCENARIO FILE
// The pages come from cmd/internal/acceptance/html.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, scenario, file] = process.argv.slice(2);
const AWKWARD_ID = 'a+b&"é"#<i>';
const AWKWARD_TITLE = "</script><img src=x onerror=alert(1)><!-- &amp;";

const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
const page = await browser.newPage({ viewport: { width: 1400, height: 800 }, hasTouch: true });
const address = pathToFileURL(file).href;
const faults = [];
page.on("console", (message) => faults.push(`console: ${message.text()}`));
page.on("pageerror", (error) => faults.push(`error: ${error.stack}`));
page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`));
page.on("request", (request) => request.url().startsWith(address) || faults.push(`request: ${request.url()}`));

const node = (id) => page.locator(`.node[data-id="${id}"]`);
const ids = (selector) => page.locator(`.node${selector}`).evaluateAll((all) => all.map((each) => each.dataset.id).sort());
const focused = () => page.evaluate(() => document.activeElement.dataset.id);
const heading = (title) => page.locator("#details h2").getByText(title, { exact: true }).waitFor();
const style = (locator, property) => locator.evaluate((element, name) => getComputedStyle(element)[name], property);
const card = (id) => node(id).locator(".card").boundingBox();

async function clicking() {
  await node("checkout").click();
  assert.deepEqual(await ids('[data-relation="upstream"]'), ["accounts", "cart"]);
  assert.deepEqual(await ids('[data-relation="downstream"]'), ["invoices", "refunds"]);
  assert.deepEqual(await ids('[data-relation="neighbour"]'), ["coupons"]);
  assert.notEqual(await style(node("cart").locator(".card"), "stroke"), await style(node("refunds").locator(".card"), "stroke"));
  assert.ok(await style(node("hen"), "opacity") < 0.5);
  assert.ok(page.url().endsWith("#node=checkout"));
  await page.locator("#details").getByRole("link", { name: "Shopping cart" }).click();
  await heading("Shopping cart");
  await page.goBack();
  await heading("Checkout");
  await page.mouse.click(10, 200);
  assert.deepEqual(await ids("[data-relation]"), []);
}

async function searching() {
  await page.keyboard.press("/");
  await page.keyboard.type("COUPON");
  assert.deepEqual(await ids(".match"), ["coupons", "coupons.1"]);
  await page.keyboard.type(" cafe");
  assert.deepEqual(await ids(".match"), ["coupons"]);
  await page.keyboard.press("Enter");
  await heading("Coupons for the café");
  await page.keyboard.press("Escape");
  assert.ok(await page.locator("#details").isHidden());
}

async function filtering() {
  await page.getByRole("button", { name: "Done 1" }).click();
  assert.deepEqual(await ids(".filtered"), ["accounts"]);
  assert.ok(await node("accounts").isHidden());
  assert.equal(await page.locator("#scene .edge.filtered").count(), 1);
  await page.locator('.chip[data-source="beads"]').click();
  assert.deepEqual(await ids(":not(.filtered)"), ["001-brand"]);
  // A link to a hidden node brings it back.
  await page.goto(`${address}#node=accounts`);
  await heading("Accounts");
  assert.deepEqual(await ids(".filtered"), []);
}

async function linking() {
  await page.goto(`${address}#node=${encodeURIComponent(AWKWARD_ID)}`);
  await page.reload();
  await heading(AWKWARD_TITLE);
  assert.equal(await page.locator("img, i").count(), 0);
  await page.goto(`${address}#node=%E0%A4%A`);
  await page.locator("#details").waitFor({ state: "hidden" });
}

async function typing() {
  await page.locator("#theme").focus();
  await page.keyboard.press("Tab");
  assert.ok(await focused(), "Tab does not reach the drawing");
  await node("cart").focus();
  await page.keyboard.press("ArrowRight");
  assert.equal(await focused(), "checkout");
  assert.ok(await node("checkout").locator(".ring").isVisible());
  assert.ok(await node("cart").locator(".ring").isHidden());
  await page.keyboard.press("Enter");
  await heading("Checkout");
  await page.keyboard.press("Escape");
}

async function moving() {
  await page.keyboard.press("0");
  const fitted = await card("cart");
  const grows = async (how, action) => {
    await action();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.ok((await card("cart")).width > fitted.width * 1.1, `${how} does not zoom`);
    await page.locator("#zoom-fit").click();
    assert.deepEqual(await card("cart"), fitted);
  };
  await grows("the button", () => page.locator("#zoom-in").click());
  await grows("the key", () => page.keyboard.press("+"));
  await grows("the wheel", async () => {
    await page.mouse.move(600, 400);
    await page.mouse.wheel(0, -200);
  });
  await grows("a pinch", async () => {
    const session = await page.context().newCDPSession(page);
    for (const [type, apart] of [["touchStart", 40], ["touchMove", 70], ["touchMove", 100], ["touchEnd"]]) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: apart ? [{ x: 600 - apart, y: 400 }, { x: 600 + apart, y: 400 }] : [] });
    }
  });
  await page.mouse.move(fitted.x + 20, fitted.y + 20);
  await page.mouse.down();
  await page.mouse.move(fitted.x + 120, fitted.y + 20, { steps: 4 });
  await page.mouse.up();
  assert.equal(Math.round((await card("cart")).x - fitted.x), 100);
  assert.deepEqual(await ids("[data-relation]"), [], "a drag selected a node");
  await node("cart").tap();
  await heading("Shopping cart");
}

async function theming() {
  const background = () => style(page.locator("body"), "backgroundColor");
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  await page.locator("#theme").click();
  assert.equal(await background(), light);
}

const scenarios = {
  async graph() {
    assert.match(await page.locator("#legend").innerText(), /(?=.*depends on)(?=.*related)(?=.*child of)/s);
    for (const step of [clicking, searching, filtering, linking, typing, moving, theming]) await step();
  },
  async plan() {
    const lefts = await Promise.all(["cart", "checkout", "invoices", "refunds", "hen"].map(async (id) => (await card(id)).x));
    assert.ok(lefts.every((left, index) => index === 0 || left > lefts[index - 1]), `the phases are not in order: ${lefts}`);
    assert.deepEqual(await ids(".highlighted"), ["cart", "checkout", "invoices", "refunds"]);
    assert.equal(await page.locator(".frame.alert").count(), 1);
    assert.ok((await page.locator("#report").innerText()).includes(AWKWARD_TITLE));
    await page.locator("#report").getByRole("link", { name: AWKWARD_ID }).first().click();
    await heading(AWKWARD_TITLE);
    await page.locator("#report-toggle").click();
    assert.ok(await page.locator("#report table").first().isVisible());
  },
  async cycles() {
    assert.equal(await page.locator("#scene .edge.cut .cross").count(), 1);
    await node("hen").click();
    assert.deepEqual(await ids('[data-relation="cycle"]'), ["egg"]);
  },
  async empty() {
    assert.ok(await page.getByText("nothing to draw").isVisible());
    await theming();
  },
  async large() {
    const all = await ids(':not([data-look="missing"])');
    assert.equal(all.length, 304);
    await page.locator("#search").fill(all[150]);
    await page.keyboard.press("Enter");
    const { x, y, width } = await card(all[150]);
    assert.ok(width > 100 && x > 0 && x < 1100 && y > 0 && y < 750, "the node that was found cannot be read");
  },
};

try {
  await page.goto(address);
  await scenarios[scenario]();
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
