// Uses the html renderer's page as a reader does. The pages come from cmd/internal/acceptance/html.
import assert from "node:assert/strict";
import { DESKTOP, PHONE, smallestText, withPage } from "./html-browser.mjs";

const AWKWARD_ID = 'a+b&"é"#<i>';
const AWKWARD_TITLE = "</script><img src=x onerror=alert(1)><!-- &amp;";

let page;
let open;

// The page draws when its address has changed, which is a moment after the action.
const settled = () => page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
const click = (locator) => locator.click().then(settled);
const press = (key) => page.keyboard.press(key).then(settled);
const link = (name, within = "body") => page.locator(within).getByRole("link", { name }).first();
const card = (id) => page.locator(`#stage [data-id="${id}"]`).first();
const ids = (selector = "") => page.locator(`#stage ${selector} [data-id]`).evaluateAll((all) => all.map((each) => each.dataset.id));
const related = async (relation) => (await ids(`[data-relation="${relation}"]`)).sort();
const lane = (name) => ids(`[data-lane="${name}"]`);
const says = async (selector, pattern) => assert.match(await page.locator(selector).innerText(), pattern);
const isOn = (view) => says("#tabs [aria-current]", new RegExp(`^${view}`));
const focused = () =>
  page.evaluate(() => document.activeElement.dataset.key ?? (document.activeElement.id || document.activeElement.tagName));
const style = (locator, property) => locator.evaluate((element, name) => getComputedStyle(element)[name], property);

const scenarios = {
  async "work opens on what is under way, what is ready and the critical path"() {
    for (const name of ["graph", "plan"]) {
      await open(name);
      assert.deepEqual(await ids(".path"), ["cart", "checkout", "invoices", "refunds"]);
      assert.deepEqual(await lane("active"), ["cart", "checkout"]);
      assert.ok((await lane("next")).includes("coupons.1"));
      await says("#stage .path h2", /Critical path/);
    }
    await open("graph", "view=overview&only=blocked");
    await says('#stage [data-id="invoices"]', /waits for checkout/);
    await open("status");
    await isOn("Overview");
    assert.deepEqual(await lane("active"), ["cart", "checkout"]);
    assert.equal(await page.title(), "Status · shop");
  },

  async "a card opens its spec, whose text is rendered and whose path can be stepped through"() {
    await open("plan");
    await click(card("checkout"));
    await isOn("Spec");
    assert.ok(page.url().endsWith("#node=checkout"));
    await says(".markdown", /takes the <b>whole<\/b> order/);
    assert.equal(await page.locator(".markdown .box").count(), 2);
    await click(link("Next", ".spec"));
    await says(".spec-top > h2", /Invoices/);
    await open("show");
    await says(".spec-top", /Checkout.*Waits for\s+Shopping cart/s);
    await open("graph", "node=coupons");
    assert.deepEqual(await page.locator("[data-part]").evaluateAll((all) => all.map((each) => each.dataset.part)), ["coupons.1"]);
  },

  async "a neighbourhood runs from left to right, and details say why"() {
    await open("plan", "node=checkout");
    await click(link("Neighbourhood", "#tabs"));
    const lefts = await Promise.all(["cart", "checkout", "invoices"].map(async (id) => (await card(id).boundingBox()).x));
    assert.deepEqual(
      lefts.toSorted((a, b) => a - b),
      lefts,
    );
    await says("#details", /Waits for\s+Shopping cart.*Step 2 of 4 on the critical path/s);
    await says("#details", /takes the <b>whole<\/b> order.*1 of 2 done.*Needed by\s*1, and 1 indirectly/s);
    await click(link("Shopping cart", "#details"));
    await says("#details h2", /Shopping cart/);
    await page.goBack().then(settled);
    await says("#details h2", /Checkout/);
    await open("graph", "node=gifts");
    await says(".spec", /On hold: .*deferred/);
  },

  async "the map marks chains, and umbrellas close"() {
    await open("graph", "view=map");
    await click(card("checkout"));
    assert.deepEqual(
      [await related("upstream"), await related("downstream")],
      [
        ["accounts", "cart"],
        ["invoices", "refunds"],
      ],
    );
    assert.deepEqual(await related("neighbour"), ["coupons"]);
    await click(card("checkout"));
    await isOn("Spec");
    await open("graph", "view=map");
    await click(link("1 part"));
    await page.reload();
    assert.ok(!(await ids()).includes("coupons.1"));
    await card("coupons").focus();
    await press("Space");
    assert.ok((await ids()).includes("coupons.1"));
    assert.equal(await focused(), "node coupons");
  },

  async "filters apply to every view, repack the map and live in the address"() {
    await open("graph", "view=map");
    const area = () => page.locator(".sheet").evaluate((sheet) => sheet.offsetWidth * sheet.offsetHeight);
    const whole = await area();
    for (const look of ["ready", "active"]) await click(page.locator(`.chip[data-look="${look}"]`));
    assert.ok((await area()) < whole);
    await page.reload();
    for (const view of ["List", "Overview", "Map"]) {
      await click(link(view, "#tabs"));
      const shown = await ids();
      assert.ok(shown.includes("cart") && shown.includes("coupons") && !shown.includes("accounts") && !shown.includes("refunds"), view);
    }
    await open("plan", "view=report&hide=blocked");
    await says("#stage", /The filters hide \d rows/);
    await open("graph", "view=map");
    await click(page.locator("#facets-toggle"));
    await page.getByLabel("Source").selectOption("leanspec").then(settled);
    assert.deepEqual(await ids(), ["001-brand"]);
    await says('.chip[data-look="active"]', /In progress\s*0/);
    await page.goBack().then(settled);
    assert.equal(await page.getByLabel("Source").inputValue(), "");
  },

  async "search finds hidden nodes and says why they are hidden"() {
    await open("graph", "hide=done");
    await press("/");
    await page.keyboard.type("COUPON cafe");
    await says("#matches", /^Coupons for the café\s+coupons$/);
    await page.locator("#search").fill("accounts");
    await says("#matches", /Hidden: “Done” is not chosen/);
    await press("Enter");
    assert.equal(await focused(), "node accounts");
    await click(link("Clear the filters"));
    assert.ok(!page.url().includes("hide"));
  },

  async "an address takes a REF, and says so if nothing has that name"() {
    await open("graph", "node=1");
    await says(".spec-top > h2", /Brand/);
    await open("graph", "node=099");
    await says("#notice", /Nothing in this page is called “099”/);
    await isOn("Overview");
    for (const fragment of [
      "node=%E0%A4%A",
      "view=constructor",
      "view=list&sort=__proto__&page=-4",
      "view=around",
      "view=cycles&in=9&cut=x",
    ]) {
      await open("graph", fragment);
      assert.ok((await ids()).length > 0, fragment);
    }
    await open("code", "node=src/part3");
    await says("#stage h2", /part3/);
  },

  async "a project's text stays text"() {
    await open("plan", `node=${encodeURIComponent(AWKWARD_ID)}`);
    assert.equal(await page.locator(".spec-top > h2").innerText(), AWKWARD_TITLE);
    for (const view of ["List", "Map", "Overview", "Report"]) {
      await click(link(view, "#tabs"));
      assert.equal(await page.locator("img, i").count(), 0);
    }
    await click(link(AWKWARD_ID, "#stage"));
    assert.equal(await page.locator(".spec-top > h2").innerText(), AWKWARD_TITLE);
  },

  async "the list sorts"() {
    await open("graph", "view=list");
    await click(link("Name", "thead"));
    const rising = await ids();
    await click(link("Name", "thead"));
    assert.deepEqual(await ids(), rising.toReversed());
    assert.deepEqual(rising.slice(1, 3), ["accounts", "001-brand"]);
    await click(card("cart"));
    await click(link("State", "thead"));
    assert.deepEqual(await related("selected"), ["cart"]);
  },

  async "code opens on its top folders, which open and close"() {
    await open("code");
    await isOn("Folders");
    assert.equal(await page.locator("#stage .card").count(), 10);
    await says("#aside", /Against the main direction/);
    await click(link("part3/", "#stage"));
    await click(link("unit31/", "#stage"));
    await click(link("file125.ts", "#stage"));
    await says("#details h2", /^file125\.ts$/);
    for (let i = 0; i < 3; i++) await press("Escape");
    await says("#stage h2", /^src\/$/);
  },

  async "cycles open on the largest group and its cuts"() {
    await open("cycles");
    assert.deepEqual((await ids()).sort(), ["egg", "hen"]);
    assert.equal(await page.locator("#stage .edge.cut .cross").count(), 1);
    await open("code-cycles");
    await isOn("Cycles");
    await says('[data-key="cut 0"]', /src\/part\d\/unit\d+\/file\d+\.ts:\d/);
    await click(page.locator('[data-key="cut 0"]'));
    await says("#stage h2", /The loop that/);
    assert.equal(await page.locator("#stage .edge").count(), (await ids()).length);
  },

  async "other answers open on their own view"() {
    await open("deps");
    assert.deepEqual(await ids(".focus"), ["checkout"]);
    await open("grouped");
    assert.equal(await page.locator(".frame").count(), 2);
    await open("empty");
    await says("#stage", /0 nodes/);
    await open("bounded", "view=map");
    await says("#stage", /too large to read/);
    await open("bounded", "view=map&source=leanspec");
    assert.deepEqual(await ids(), ["001-brand"]);
    await open("plan", "view=map");
    assert.equal(await page.locator(".frame.alert").count(), 1);
  },

  async "the keyboard is enough, and the focus is never lost"() {
    await open("graph");
    for (let tabs = 0; (await focused()) !== "node cart"; tabs++) {
      assert.ok(tabs < 20, "Tab does not reach the drawing");
      await press("Tab");
    }
    await press("Enter");
    await isOn("Spec");
    await open("graph", "view=around&node=cart");
    await card("cart").focus();
    await press("ArrowRight");
    await press("Enter");
    assert.equal(await focused(), "node checkout");
    await press("d");
    await press("Escape");
    assert.equal(await focused(), "node checkout");
    await open("graph", "view=map");
    await card("cart").focus();
    for (let i = 0; i < 4; i++) await press("-");
    await press("ArrowRight");
    assert.ok((await smallestText(page)).pixels >= 11, "the focused card cannot be read");
    for (const [name, fragment] of [
      ["graph", ""],
      ["graph", "node=checkout"],
      ["graph", "view=list&node=cart&tag=x"],
      ["code", ""],
      ["code-cycles", ""],
      ["graph", "node=099"],
    ]) {
      await open(name, fragment);
      assert.deepEqual(await page.evaluate(controlsThatLoseTheFocus), [], `${name}#${fragment}`);
    }
  },

  async "the map zooms and pans"() {
    await open("graph", "view=map");
    const width = async () => (await card("cart").boundingBox()).width;
    const fitted = await press("0").then(width);
    const session = await page.context().newCDPSession(page);
    const pinch = async () => {
      for (const [type, apart] of [["touchStart", 40], ["touchMove", 70], ["touchMove", 100], ["touchEnd"]]) {
        await session.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: apart
            ? [
                { x: 600 - apart, y: 400 },
                { x: 600 + apart, y: 400 },
              ]
            : [],
        });
      }
    };
    const wheel = () => page.locator("#stage").dispatchEvent("wheel", { ctrlKey: true, deltaY: -100, clientX: 600, clientY: 400 });
    for (const zoom of [() => page.locator("#zoom-in").click(), () => press("+"), wheel, pinch]) {
      await zoom().then(settled);
      assert.ok((await width()) > fitted * 1.1, `${zoom} does not zoom`);
      await click(page.locator("#zoom-fit"));
      assert.equal(await width(), fitted);
    }
    for (let i = 0; i < 4; i++) await press("+");
    await card("checkout").hover();
    const before = await card("checkout").boundingBox();
    await page.mouse.down();
    await page.mouse.move(before.x + before.width / 2 - 100, before.y + before.height / 2, { steps: 4 });
    await page.mouse.up().then(settled);
    assert.ok(Math.abs((await card("checkout").boundingBox()).x - before.x + 100) < 4);
    assert.ok(await page.locator("#details").isHidden(), "a drag selected a node");
  },

  async "a phone shows every view, and the legend and notes can be dismissed"() {
    await page.setViewportSize(PHONE);
    for (const [name, fragment] of [
      ["plan", "node=checkout"],
      ["plan", "view=list"],
      ["plan", "view=report"],
      ["code", ""],
      ["cycles", ""],
      ["plan", ""],
    ]) {
      await open(name, fragment);
      assert.ok((await smallestText(page)).pixels >= 11);
      const overflows = await page
        .locator("body > *, header > *, #tabs a, .spec > *, #stage .card")
        .evaluateAll((all) =>
          all.filter((each) => each.getBoundingClientRect().right > innerWidth).map((each) => each.id || each.textContent),
        );
      assert.deepEqual(overflows, [], `${name}#${fragment}`);
    }
    await says("#key", /unfinished/);
    await page.locator("#key-toggle").tap();
    assert.ok(await page.locator("#key").isHidden());
    await card("cart").tap().then(settled);
    await says(".spec-top > h2", /Shopping cart/);
    await page.setViewportSize(DESKTOP);
  },

  async "the theme follows the system, and the button"() {
    await open("graph");
    const background = () => style(page.locator("body"), "backgroundColor");
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await background(), light);
    await page.locator("#theme").click();
    assert.equal(await background(), light);
  },
};

// This runs in the page. It uses each of the first controls in turn, each time from the same address.
async function controlsThatLoseTheFocus() {
  const pause = () => new Promise((resolve) => setTimeout(resolve, 5));
  const start = location.hash;
  const losers = [];
  const controls = () => [...document.querySelectorAll("a[href], button")].filter((each) => each.checkVisibility());
  for (let i = 0; i < Math.min(controls().length, 45); i++) {
    const control = controls()[i];
    control.focus();
    control.click();
    await pause();
    if (document.activeElement === document.body || !document.activeElement.checkVisibility()) losers.push(control.outerHTML);
    location.hash = start;
    await pause();
  }
  return losers;
}

await withPage(async (...given) => {
  [page, open] = given;
  page.setDefaultTimeout(15000);
  for (const [name, scenario] of Object.entries(scenarios)) {
    try {
      await scenario();
    } catch (error) {
      console.error(`${name}: ${error.stack}\n`);
      process.exitCode = 1;
    }
  }
});
