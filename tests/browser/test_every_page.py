"""Checks over every page in the navigation, so a new chapter is covered by itself."""

import gzip
from pathlib import Path

import pytest

from tests.browser.visiting import (
    DESKTOP,
    PHONE,
    scrolls_sideways,
    serious_findings,
)
from tests.site.book import PAGES, fences, html_of

FIGURE_FAULTS = Path(__file__).with_name("figure_faults.js").read_text(encoding="utf-8")
# Try every setting of each control, and list the controls that never change anything.
DEAD_CONTROLS = """() => [...document.querySelectorAll(".widget")].flatMap((widget) => {
  const parts = [...widget.querySelectorAll(".behind, .in-front, .readout")];
  const state = () => parts.map((part) => part.innerHTML).join();
  return [...widget.querySelectorAll(".control")].filter((row) => {
    const seen = new Set([state()]);
    const range = row.querySelector("[type=range]");
    const radios = row.querySelectorAll("[type=radio]");
    const handle = row.querySelector(".hint") && widget.querySelector(".handle");
    const send = (element, event) => (element.dispatchEvent(event), seen.add(state()));
    for (const value of range ? [range.min, range.max, range.value] : []) {
      range.value = value;
      send(range, new Event("input"));
    }
    for (const radio of radios) send(radio, new MouseEvent("click", { bubbles: true }));
    for (const way of handle ? ["Left", "Right", "Right", "Up", "Down", "Down"] : []) {
      send(handle, new KeyboardEvent("keydown", { key: `Arrow${way}` }));
    }
    return seen.size === 1;
  }).map((row) => `nothing moves with ${row.textContent}`);
})"""

CUT_FORMULAS = """() => [...document.querySelectorAll(".maths")]
  .filter((formula) => formula.scrollWidth > formula.clientWidth + 1)
  .map((formula) => `a narrow phone cuts off ${formula.textContent}`)"""
TALL_WIDGETS = """() => [...document.querySelectorAll(".widget")].filter((widget) => {
  const box = (part) => widget.querySelector(part).getBoundingClientRect();
  const bottom = Math.max(box(".canvas").bottom, box(".controls").bottom);
  return bottom - box(".canvas").top > innerHeight;
}).map((widget) => `zoomed in, no room for ${widget.querySelector("svg").ariaLabel}`)"""
COVERED_CODE = """() => [...document.querySelectorAll("pre nav button")].flatMap(b => {
  const button = b.getBoundingClientRect();
  const tokens = b.closest("pre").querySelectorAll("code span:not(:has(*))");
  const under = (box) => box.right > button.left + 3 && box.left < button.right
    && box.top < button.bottom - 3 && box.bottom > button.top + 3;
  return [...tokens]
    .filter((t) => t.textContent.trim() && [...t.getClientRects()].some(under))
    .map((token) => `the copy button covers ${token.textContent}`);
})"""
NARROWEST = {"width": 320, "height": 640}
ZOOMED = {"width": 640, "height": 360}  # a laptop at 200%


def gzipped_size(folder, files):
    return sum(len(gzip.compress((folder / file).read_bytes(), 6)) for file in files)


@pytest.mark.parametrize("name", PAGES)
def test_page(visit, book, name):
    """All in one visit, because loading a page is the slow part."""
    book.asked.clear()
    page = visit(book.address + html_of(name), viewport=PHONE).page
    page.evaluate("document.fonts.ready")
    page.evaluate("document.querySelectorAll('.quiz details').forEach(d => d.open = 1)")
    faults = page.evaluate(FIGURE_FAULTS) + serious_findings(page, "default")
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    if scrolls_sideways(page):
        faults.append("it scrolls sideways on a phone")
    faults += page.evaluate(COVERED_CODE)
    page.set_viewport_size(NARROWEST)
    page.evaluate("dispatchEvent(new Event('resize'))")
    faults += page.evaluate(CUT_FORMULAS)
    page.set_viewport_size(ZOOMED)
    faults += page.evaluate(TALL_WIDGETS)
    page.set_viewport_size(DESKTOP)
    faults += serious_findings(page, "slate") + page.evaluate(DEAD_CONTROLS)
    if (size := gzipped_size(book.folder, set(book.asked))) >= 500_000:
        faults.append(f"a first visit loads {size:,} bytes gzipped")
    assert faults == []

    if page.locator("#python-is-published").count():
        assert page.locator(".editor [data-do=run]").count() == len(
            fences(name, "exercise")
        )
    page.emulate_media(media="print")
    assert page.locator(".controls:visible, .handle:visible").count() == 0
    stills = page.locator(".widget svg.plot:visible")
    assert stills.count() == page.locator(".widget").count()
