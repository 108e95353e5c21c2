import pytest

from classroom.integrations.sign_in import vendors
from tests.support.provider import Provider
from tests.support.sign_in import SchoolSignIn


@pytest.fixture
def provider(monkeypatch):
    """It also stands in for both vendors, so no test can call either."""
    fake = Provider()
    monkeypatch.setattr(vendors, "GOOGLE_ISSUER", fake.url)
    monkeypatch.setattr(vendors, "MICROSOFT_ISSUER", fake.url + "/{tenant}/v2.0")
    # By another name, or the form would send an administrator to the ready settings.
    fake.issuer = fake.url.replace("127.0.0.1", "localhost")
    yield fake
    fake.stop()


@pytest.fixture
def school(db, provider):
    return SchoolSignIn(provider)


@pytest.fixture
def sign_in(school):
    return school.turn_on()


@pytest.fixture
def ada(room):
    return room.students[0]
