import { expect } from "vitest";
import { reviewHtml } from "../../src/api/draw.ts";
import { reviewGo } from "../../src/api/go.ts";
import { LEFT_HANGING } from "../go/reviews.ts";
import { button, radio, region, textOf, useBrowser, visit } from "./browser.ts";

const test = useBrowser();

test("a review's page steps through its lines, and lets the position be tried again", async () => {
  const sgf = LEFT_HANGING.replace("KM[", "PB[</script><script>alert(1)</script>]KM[");
  const review = await reviewGo(sgf, { work: 100 });
  const move = review.moves[review.findings[0].worst[0] - 1];
  const page = await visit("#sums");
  // Away from the app, whose policy forbids a page's own script.
  await page.goto("about:blank");
  await page.setContent(reviewHtml(review, sgf));
  const mistake = page.locator("section").first();
  const line = mistake.locator("figure").last();
  const numbers = () => line.locator("[data-from]:not([visibility=hidden]) text").allTextContents();
  expect(await numbers()).toContain(`${move.lines.better.moves.length}`);
  await button(line, "Start").click();
  expect(await numbers()).toEqual([]);
  await button(line, "Next").click();
  expect(await numbers()).toEqual(["1"]);
  await textOf(line.locator("output")).toMatch(/^1 of \d+: B9$/);

  await button(mistake, "Try this position again").click();
  expect(await line.isVisible()).toBe(false);
  await mistake.locator(`[data-point=${move.move}]`).click();
  await textOf(mistake.getByRole("status")).toMatch(/is the move of the game, and loses ≈ 1\d/);
  await mistake.getByLabel("Move").fill("a8");
  await button(mistake, "Play").click();
  await textOf(mistake.getByRole("status")).toBe("A8 is not an empty point.");
  await mistake.locator("[data-point=B9]").click();
  await textOf(mistake.getByRole("status")).toMatch(/^Right: B9/);
});

test("a correction under Values holds in the review", async () => {
  const page = await visit("#go");
  await button(page, "Paste…").click();
  await page.getByLabel(/^SGF, GIB/).fill(LEFT_HANGING);
  await button(page, "Show this position").click();
  await radio(page, "Review").check();
  await textOf(region(page, "Mistakes")).toMatch(/Black: 1 mistake.*\(moves 1 to 5\)/s);
  await radio(page, "Values").check();
  await radio(page, "Alive").check();
  await page.getByRole("button", { name: /^A8:/ }).click();
  await radio(page, "Review").check();
  await textOf(region(page, "Mistakes")).toMatch(/Black: no clear mistake.*After move 8/s);
});
