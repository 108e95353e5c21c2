"""The teacher's pages of docs/, in the site."""

import re
from functools import cache
from pathlib import Path

import pytest
from django.urls import reverse

from classroom.guide.pages import NAMES
from tests.support.room import soup

TEMPLATES = Path(__file__).parents[3] / "templates"


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_link_and_picture_in_the_guide_and_into_it_leads_somewhere(teachers_client, language):
    @cache
    def fetch(path):
        response = teachers_client.get(path, headers={"Accept-Language": language})
        assert response.status_code == 200, path
        return None if path.endswith(".png") else soup(response)

    addresses = set()
    for path in (reverse("guide-page", args=[name]) for name in NAMES):
        article = fetch(path).article
        assert article["lang"] == language
        for each in article.select("a, img"):
            address = each.get("href") or each["src"]
            addresses.add(path + address if address.startswith("#") else address)
    for template in TEMPLATES.rglob("*.html"):
        links = re.findall(r"'guide-page' '([\w-]+)' %}(#[\w-]+)?", template.read_text("utf-8"))
        addresses |= {reverse("guide-page", args=[name]) + anchor for name, anchor in links}
    assert len(addresses) > 50
    for address in addresses:
        path, _, anchor = address.partition("#")
        page = fetch(path)
        assert not anchor or page.find(id=anchor), address


def test_the_pages_for_whoever_runs_the_server_are_not_in_it(teachers_client):
    assert teachers_client.get(reverse("guide-page", args=["architecture"])).status_code == 404
