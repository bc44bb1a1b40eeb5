from axe_playwright_python.sync_playwright import Axe

SCRIPT = Axe().axe_script
# Only the violations are sent back, as all that passed takes longer to send than to check.
RUN = """async ([scope, options]) => (await axe.run(scope ?? document, options)).violations
    .map(each => ({id: each.id, impact: each.impact, html: each.nodes[0].html}))"""


def violations(page, scope=None, **options):
    """Preloading would copy style sheets inline, against admin's content policy."""
    page.evaluate(SCRIPT)
    return page.evaluate(RUN, [scope, {"resultTypes": ["violations"], "preload": False} | options])


def serious_violations(page, scope=None, **options):
    return [each for each in violations(page, scope, **options) if each["impact"] in ("serious", "critical")]
