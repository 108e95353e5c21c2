from itertools import count

import pytest
from django.urls import reverse

from classroom.integrations.lti import keys
from classroom.integrations.lti.actions import scores
from tests.support.lti import SITE, Campus
from tests.support.lti_platform import Platform
from tests.support.provider import key
from tests.support.staff import Desk


@pytest.fixture
def platform():
    fake = Platform()
    yield fake
    fake.stop()


@pytest.fixture
def school(db, platform, settings, monkeypatch):
    """Before the platform is registered."""
    settings.PUBLIC_URL = SITE
    # Making a key takes longer than most of these tests.
    made = (key(f"ours-{number}").as_dict(private=True) for number in count())
    monkeypatch.setattr(keys, "new_key", lambda: next(made) | {"alg": "RS256", "use": "sig"})
    monkeypatch.setattr(scores, "SECONDS_A_RUN", 60)
    return Campus(platform)


@pytest.fixture
def campus(school):
    school.office.client.post(reverse("new-platform"), school.platform.settings)
    school.read_keys()
    return school


@pytest.fixture
def math(campus):
    """The course's class."""
    return campus.make_class()


@pytest.fixture
def rivera(math):
    return Desk(math.owner)
