"""One course with one LTI component. All of LTI is Open edX's, and this stands in for the rest."""

import sys
from importlib import import_module
from socketserver import ThreadingMixIn
from types import SimpleNamespace
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

import django
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse, JsonResponse
from django.urls import include, path
from django.utils.html import format_html

TOOL, DATABASE = sys.argv[1:]
COURSE = "course-v1:School+Math5+Fall"
COMPONENT = "block-v1:School+Math5+Fall+type@lti_consumer+block@sumsleuth"
NAMES = ["Maria Rivera", "Ada Byron", "Ben Okafor", *(f"Child Number{n}" for n in range(103))]
MEMBERS = {
    number: {
        "id": number,
        "external_id": f"user-{number}",
        "name": name,
        "email": f"user-{number}@school.example",
        "roles": ["student" if number else "instructor"],
    }
    for number, name in enumerate(NAMES)
}
# What has reached the course's own gradebook, and each page of the roster that was asked for.
seen = {"grades": [], "roster_pages": 0}
urlpatterns = []


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True


class QuietHandler(WSGIRequestHandler):
    def log_message(self, *arguments):
        pass


def configure(url):
    apps = ["auth", "contenttypes", "sessions"]
    settings.configure(
        SECRET_KEY="only for tests",
        ALLOWED_HOSTS=["localhost"],
        ROOT_URLCONF=__name__,
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATABASE}},
        INSTALLED_APPS=[
            *(f"django.contrib.{each}" for each in apps),
            "config_models",
            "lti_consumer",
        ],
        # Its tables are made straight from its models, which is seconds quicker.
        MIGRATION_MODULES=dict.fromkeys([*apps, "config_models", "lti_consumer"]),
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "edx_django_utils.cache.middleware.RequestCacheMiddleware",
        ],
        TEMPLATES=[
            {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}
        ],
        LOGGING={
            "version": 1,
            "handlers": {"console": {"class": "logging.StreamHandler"}},
            "root": {"handlers": ["console"], "level": "WARNING"},
        },
        OPENEDX_TELEMETRY=[],
        LMS_ROOT_URL=url,
        PLATFORM_NAME="Open edX",
        USAGE_ID_PATTERN=r"(?P<usage_id>(?:i4x://?[^/]+/[^/]+/[^/]+/[^@]+(?:@[^/]+)?)|(?:[^/]+))",
    )
    django.setup()
    call_command("migrate", run_syncdb=True, verbosity=0)


def read_members(course_key):
    seen["roster_pages"] += 1
    return MEMBERS


def stand_in_for_the_lms():
    block = SimpleNamespace(
        lti_1p3_passport_id="",
        display_name="Sumsleuth",
        context_id=COURSE,
        has_score=True,
        is_past_due=lambda: False,
        max_score=lambda: 1,
        scope_ids=SimpleNamespace(usage_id=COMPONENT),
        set_user_module_score=lambda user, score, *rest: seen["grades"].append([user, score]),
    )
    compat = import_module("lti_consumer.plugin.compat")
    compat.load_enough_xblock = compat.load_block_as_user = lambda location: block
    compat.user_has_studio_write_access = lambda user, course_key: True
    compat.get_user_from_external_user_id = lambda external_id: external_id
    compat.get_course_members = read_members
    compat.merge_course_forum_roles = lambda course_key, members: None
    views = import_module("lti_consumer.plugin.views")
    views.LtiNrpsContextMembershipViewSet.attach_external_user_ids = lambda view, members: None


def add_component():
    models = import_module("lti_consumer.models")
    keys = import_module("opaque_keys.edx.keys")
    models.CourseAllowPIISharingInLTIFlag.objects.create(course_id=COURSE, enabled=True)
    models.LtiConfiguration.objects.create(
        version="lti_1p3",
        config_store="CONFIG_ON_DB",
        location=keys.UsageKey.from_string(COMPONENT),
        lti_1p3_passport=models.Lti1p3Passport.objects.create(
            lti_1p3_tool_keyset_url=f"{TOOL}/lti/keys/"
        ),
        lti_1p3_oidc_url=f"{TOOL}/lti/login/",
        lti_1p3_launch_url=f"{TOOL}/lti/launch/",
        lti_advantage_deep_linking_launch_url=f"{TOOL}/lti/launch/",
        lti_advantage_deep_linking_enabled=True,
        lti_advantage_enable_nrps=True,
        lti_advantage_ags_mode="programmatic",
    )


def launch_data(number):
    member = MEMBERS[number]
    return import_module("lti_consumer.data").Lti1p3LaunchData(
        user_id=number,
        external_user_id=member["external_id"],
        user_role=member["roles"][0],
        name=member["name"],
        config_id=import_module("lti_consumer.models").LtiConfiguration.objects.get().config_id,
        resource_link_id=COMPONENT,
        context_id=COURSE,
        context_title="Math 5",
    )


def course(request, number):
    """The component in its frame, for that member. With `?pick`, Studio's Deep Linking dialog."""
    api = import_module("lti_consumer.api")
    if "pick" in request.GET:
        url = api.get_lti_1p3_launch_start_url(launch_data(number), deep_link_launch=True)
    else:
        url = api.get_lti_1p3_content_url(launch_data(number))
    page = '<h1>Math 5</h1><iframe src="{}" style="width: 95%; height: 85vh"></iframe>'
    return HttpResponse(format_html(page, url))


def details(request):
    """What Studio shows an author, and what the tool has done so far."""
    return JsonResponse(
        import_module("lti_consumer.api").get_lti_1p3_launch_info(launch_data(0)) | seen
    )


def main():
    server = Server(("127.0.0.1", 0), QuietHandler)
    url = f"http://localhost:{server.server_port}"
    configure(url)
    stand_in_for_the_lms()
    add_component()
    urlpatterns.append(path("api/", include("lti_consumer.plugin.urls")))
    urlpatterns.extend([path("course/<int:number>/", course), path("details/", details)])
    server.set_app(get_wsgi_application())
    print(f"Site: {url}", flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main()
