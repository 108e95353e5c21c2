"""Checks a page with axe-core."""

from functools import cache

from scripts.npm_packages import node_modules
from scripts.programs import NPM
from tests.support.services import require

AXE_CORE = "4.14"
TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Half way through a fade, any text would fail for its contrast.
RUN = """async (tags) => {
    const ending = (each) => each.effect.getComputedTiming().endTime !== Infinity;
    for (const animation of document.getAnimations().filter(ending)) animation.finish();
    // Preloading copies stylesheets into inline ones, which the CSP reports as violations.
    const options = { runOnly: tags, resultTypes: ["violations"], preload: false };
    return (await axe.run(options)).violations;
}"""


def assert_accessible(page):
    # Evaluated, not added as a script, so that the page's CSP stays in force.
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_source()} }}")
    violations = page.evaluate(RUN, TAGS)
    assert not violations, "\n".join([f"axe on {page.url}:", *map(_describe, violations)])


@cache
def _source():
    folder = node_modules(require(NPM), "axe-core", AXE_CORE)
    return (folder / "axe-core" / "axe.min.js").read_text(encoding="utf-8")


def _describe(violation):
    lines = [f"{violation['id']}: {violation['help']}"]
    for node in violation["nodes"]:
        why = " ".join(node["failureSummary"].splitlines()[1:]).strip()
        lines += [f"  {node['html'][:160]}", f"    {why}"]
    return "\n".join(lines)
