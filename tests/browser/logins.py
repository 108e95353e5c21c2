"""Handing the login of a test client to a page in a browser."""

from django.conf import settings


def signed_in(page, site, client):
    name = settings.SESSION_COOKIE_NAME
    page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": site.url}])
    return page
