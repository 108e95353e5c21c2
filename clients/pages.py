"""Reading pages and filling in forms over HTTP, as a browser would."""

import httpx
from bs4 import BeautifulSoup, Tag


class Visitor:
    def __init__(self, site: str) -> None:
        self.site = site
        # Plain HTTP on loopback: no proxy, and no certificates to load.
        self.http = httpx.Client(
            # The server closes an idle connection after 5 s, and httpx does not try again.
            limits=httpx.Limits(keepalive_expiry=1),
            base_url=site,
            follow_redirects=True,
            timeout=60,
            trust_env=False,
            verify=False,
        )

    @property
    def cookies(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())

    def page(self, url: str) -> BeautifulSoup:
        return BeautifulSoup(self.http.get(url).raise_for_status().text, "html.parser")

    def submit(self, url: str, fields: dict[str, str], page: str | None = None) -> httpx.Response:
        """Post a form that is on `page`, or else on the page that it posts to."""
        token = one(self.page(page or url), "[name=csrfmiddlewaretoken]")["value"]
        form = {**fields, "csrfmiddlewaretoken": str(token)}
        return self.http.post(url, data=form, headers={"Origin": self.site}).raise_for_status()


def one(within: Tag, selector: str) -> Tag:
    found = within.select_one(selector)
    if found is None:
        raise LookupError(f"The page has no {selector}.")
    return found
