"""A strict LTI 1.3 platform on loopback. It has every vendor's habits, and can be made to fail."""

import json
import secrets
import threading
import time
from dataclasses import dataclass, field
from datetime import datetime
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import KeySet

from tests.support.provider import key, signed

CORE = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
CANVAS = "https://canvas.instructure.com/lti/"
LEARNER, INSTRUCTOR, MENTOR = (
    f"http://purl.imsglobal.org/vocab/lis/v2/membership#{each}"
    for each in ("Learner", "Instructor", "Mentor")
)
TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
CLIENT_ID, DEPLOYMENT = "client-1", "7:main"
# As at Brightspace, it is not the token URL.
AUDIENCE = "https://audience.example/token"
REGISTRATION_TOKEN = "a-token-for-one-registration"
PAGE_SIZE = 3
# The scope and the media type that each service demands.
SERVICES = {
    "members": ("contextmembership.readonly", "lti-nrps.v2.membershipcontainer"),
    "columns": ("lineitem", "lis.v2.lineitem"),
    "scores": ("score", "lis.v1.score"),
    "results": ("result.readonly", "lis.v2.resultcontainer"),
}
# A course's page, with a frame that keeps data for the tool, as Canvas has.
COURSE_PAGE = """<!doctype html><html lang="en"><title>Course</title><h1>Course</h1>
<iframe name="keeper" src="/keeper" hidden></iframe>
<iframe name="tool" title="Tool" data-src="{url}" style="width: 95%; height: 85vh"></iframe>
<script>
const tool = document.querySelector("[data-src]");
onload = () => tool.src = tool.dataset.src;
onmessage = (event) => document.querySelector("h1").textContent = event.data.subject;
</script>"""
KEEPER_PAGE = """<script>
const kept = {};
onmessage = ({ data: { subject, message_id, key, value }, origin, source }) => {
  if (subject === "lti.put_data") kept[origin + key] = value;
  const answer = { subject: subject + ".response", message_id, key, value: kept[origin + key] };
  source.postMessage(answer, origin);
};
</script>"""


class Refusal(Exception):
    def __init__(self, status, reason):
        self.status, self.reason = status, reason


def require(condition, status, reason):
    if not condition:
        raise Refusal(status, reason)


def person(subject, name="", *roles, **more):
    """As a roster lists them."""
    given, _, family = name.partition(" ")
    names = {"name": name, "given_name": given, "family_name": family} if name else {}
    email = {"email": f"{subject}@school.example"}
    return {"user_id": subject, "roles": list(roles or [LEARNER]), **names, **email, **more}


@dataclass
class Course:
    id: str
    title: str
    members: list
    # Its ancestors, the newest first.
    history: list = field(default_factory=list)


@dataclass
class Link:
    course: Course
    id: str
    custom: dict = field(default_factory=dict)
    column: str | None = None


class Platform:
    def __init__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.platform = self
        # To a browser, that is another site than 127.0.0.1.
        self.url = self.issuer = f"http://localhost:{self._server.server_port}"
        self._thread = threading.Thread(target=self._server.serve_forever, args=[0.002])
        self._thread.start()
        self.stopping = threading.Event()
        # A keyset URL of its own, or a test would find the keys of an earlier one on this port.
        self.keyset_url = f"{self.url}/{secrets.token_hex()}/keys"
        self.token_url = f"{self.url}/{secrets.token_hex()}/token"
        self.client_id, self.deployment = CLIENT_ID, DEPLOYMENT
        self.key_name = "first"
        self.sign = lambda claims: signed(claims, key(self.key_name), self.key_name)
        # The tool's keyset when it was last read. Platforms keep it.
        self.tool_keys = {"keys": []}
        self.registrations, self.configuration = [], {}
        self.tells_deployment = True
        self.courses, self.columns, self.tokens = {}, {}, {}
        # Each score that it took, and the last part of each path that was called.
        self.scores, self.calls = [], []
        # By the last part of a path: a function that answers in its place.
        self.faults = {}
        self._messages, self._used_ids = {}, set()

    def stop(self):
        self.stopping.set()
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()

    @property
    def settings(self):
        """What an administrator copies into the tool."""
        return {
            "name": "Campus",
            "issuer": self.issuer,
            "client_id": self.client_id,
            "deployment_ids": self.deployment,
            "authorization_url": f"{self.url}/authorize",
            "token_url": self.token_url,
            "keyset_url": self.keyset_url,
            "token_audience": AUDIENCE,
        }

    def add_course(self, title, members, history=()):
        course = Course(f"course-{len(self.courses) + 1}", title, list(members), list(history))
        self.courses[course.id] = course
        return course

    def add_link(self, course, custom=(), line_item=None):
        link = Link(course, secrets.token_hex(4), dict(custom))
        if line_item:
            link.column = self._add_column(course.id, line_item | {"resourceLinkId": link.id})["id"]
        return link

    def _add_column(self, course_id, line_item):
        require({"label", "scoreMaximum"} <= line_item.keys(), 400, "incomplete line item")
        number = str(len(self.columns) + 1)
        # As Moodle's do, it has a query.
        url = f"{self.url}/{course_id}/{number}/lineitem?type_id=1"
        self.columns[number] = line_item | {"id": url, "course": course_id}
        return self.columns[number]

    def login_request(self, who, place, changes=(), picking=False):
        """The fields that begin a launch of a link, or of a course's menu or picker."""
        link = place if isinstance(place, Link) else Link(place, "menu")
        hint = secrets.token_hex()
        self._messages[hint] = self._claims(who, link, picking), dict(changes)
        return {
            "iss": self.issuer,
            "client_id": self.client_id,
            "login_hint": who["user_id"],
            "lti_message_hint": hint,
        }

    def _claims(self, who, link, picking):
        course = link.course
        custom = dict(link.custom)
        if course.history:
            custom["sumsleuth_history"] = ",".join(each.id for each in course.history)
        grades = {"lineitems": f"{self.url}/{course.id}/columns?type_id=1"}
        claims = {
            **{name: who[name] for name in who.keys() - {"user_id", "roles", "status"}},
            "iss": self.issuer,
            "aud": self.client_id,
            "sub": who["user_id"],
            CORE + "version": "1.3.0",
            CORE + "message_type": "LtiDeepLinkingRequest" if picking else "LtiResourceLinkRequest",
            CORE + "deployment_id": self.deployment,
            CORE + "roles": who["roles"],
            CORE + "context": {"id": course.id, "title": course.title},
            CORE + "custom": custom,
            ROSTER: {"context_memberships_url": f"{self.url}/{course.id}/members"},
            GRADES: grades | ({"lineitem": link.column} if link.column else {}),
        }
        if not picking:
            return claims | {CORE + "resource_link": {"id": link.id}}
        settings = {"deep_link_return_url": f"{self.url}/picked", "data": f"For {course.id}"}
        return claims | {DEEP_LINKING + "deep_linking_settings": settings}

    def authorize(self, url):
        """The form that the browser posts to the tool. As in Moodle, a hint works once."""
        assert url.startswith(f"{self.url}/authorize?")
        asked = dict(parse_qsl(urlsplit(url).query))
        fixed = [asked[name] for name in ("scope", "response_type", "response_mode", "prompt")]
        assert fixed == ["openid", "id_token", "form_post", "none"]
        assert urlsplit(asked["redirect_uri"]).path == "/lti/launch/"
        claims, changes = self._messages.pop(asked["lti_message_hint"])
        assert (asked["client_id"], asked["login_hint"]) == (claims["aud"], claims["sub"])
        now = int(time.time())
        claims |= {"iat": now, "exp": now + 300, "nonce": asked["nonce"]} | changes
        token = self.sign({name: value for name, value in claims.items() if value is not None})
        return asked["redirect_uri"], {"state": asked["state"], "id_token": token}

    def _signed_by_tool(self, token):
        usable = [each for each in self.tool_keys["keys"] if {"alg", "use"} <= each.keys()]
        try:
            found = jwt.decode(token, KeySet.import_key_set({"keys": usable}), ["RS256"])
        except JoseError as error:
            raise Refusal(401, "invalid_client") from error
        require("kid" in found.header and found.claims["exp"] > time.time(), 401, "invalid_client")
        return found.claims

    def take_reply(self, token):
        """The link that a Deep Linking reply makes."""
        claims = self._signed_by_tool(token)
        assert (claims["iss"], claims["aud"]) == (self.client_id, self.issuer)
        assert claims[CORE + "message_type"] == "LtiDeepLinkingResponse"
        assert (claims[CORE + "deployment_id"], claims[CORE + "version"]) == (DEPLOYMENT, "1.3.0")
        assert claims["nonce"]
        course = self.courses[claims[DEEP_LINKING + "data"].removeprefix("For ")]
        (item,) = claims[DEEP_LINKING + "content_items"]
        assert item["type"] == "ltiResourceLink"
        assert all(isinstance(each, str) for each in item["custom"].values())
        self.last_link = self.add_link(course, item["custom"], item.get("lineItem"))
        return self.last_link

    def answer(self, call):
        """A status, content and headers."""
        if call.name in ("course", "keeper", "authorize", "picked"):
            return 200, self._page(call), [("Content-Type", "text/html")]
        require("python" not in call.headers.get("User-Agent", "python").lower(), 403, "no agent")
        if call.name in SERVICES:
            scope, media_type = SERVICES[call.name]
            granted = self.tokens.get(call.bearer, (None, ""))
            # Open edX's status. Others answer 401.
            require(granted[0] == self.client_id and granted[1].endswith(scope), 403, "bad token")
            asked = call.headers["Content-Type" if call.body else "Accept"]
            require(asked.startswith(f"application/vnd.ims.{media_type}"), 415, "wrong type")
        return getattr(self, f"_{call.name}", self._nothing)(call)

    def _nothing(self, call):
        raise Refusal(404, "no such address")

    def _page(self, call):
        if call.name == "authorize":
            url, form = self.authorize(self.url + call.path)
            fields = "".join(f'<input name="{name}" value="{form[name]}">' for name in form)
            form = f'<form method="post" action="{url}" hidden>{fields}</form>'
            return f"{form}<script>document.forms[0].submit()</script>"
        if call.name == "picked":
            self.take_reply(dict(parse_qsl(call.body))["JWT"])
            return "<h1>The link is in the course</h1>"
        if call.name == "keeper":
            return KEEPER_PAGE
        return COURSE_PAGE.format(url=escape(call.query["tool"]))

    def page_around(self, tool_url, fields):
        return f"{self.url}/course?{urlencode({'tool': f'{tool_url}?{urlencode(fields)}'})}"

    def _keys(self, call):
        # It has no `alg`.
        return 200, {"keys": [key(self.key_name).as_dict(private=False)]}, []

    def _configuration(self, call):
        require(call.bearer == REGISTRATION_TOKEN, 401, "no registration token")
        messages = [
            {"type": "LtiResourceLinkRequest", "placements": ["course_navigation", "user_menu"]},
            {"type": "LtiDeepLinkingRequest", "placements": [CANVAS + "assignment_selection"]},
        ]
        said = {
            "issuer": self.issuer,
            "authorization_endpoint": f"{self.url}/authorize",
            "token_endpoint": self.token_url,
            "jwks_uri": self.keyset_url,
            "registration_endpoint": f"{self.url}/register",
            "authorization_server": AUDIENCE,
            "https://purl.imsglobal.org/spec/lti-platform-configuration": {
                "product_family_code": "campus",
                "messages_supported": messages,
            },
        }
        return 200, said | self.configuration, []

    def _register(self, call):
        require(call.bearer == REGISTRATION_TOKEN, 401, "no registration token")
        require(call.headers["Content-Type"] == "application/json", 415, "wrong type")
        tool = json.loads(call.body)
        needed = {"initiate_login_uri", "redirect_uris", "jwks_uri", "client_name", "scope", TOOL}
        require(needed <= tool.keys(), 400, "incomplete")
        require({"domain", "target_link_uri", "messages", "claims"} <= tool[TOOL].keys(), 400, "")
        require(set(tool["grant_types"]) == {"implicit", "client_credentials"}, 400, "grants")
        require(tool["token_endpoint_auth_method"] == "private_key_jwt", 400, "method")
        self.registrations.append(tool)
        deployment = {"deployment_id": self.deployment} if self.tells_deployment else {}
        return 201, tool | {"client_id": self.client_id, TOOL: tool[TOOL] | deployment}, []

    def _token(self, call):
        form = dict(parse_qsl(call.body))
        require(form["grant_type"] == "client_credentials", 400, "unsupported_grant_type")
        require(form["client_assertion_type"].endswith(":jwt-bearer"), 400, "invalid_request")
        claims = self._signed_by_tool(form["client_assertion"])
        require(claims["iss"] == claims["sub"] == self.client_id, 401, "invalid_client")
        require(claims["aud"] == AUDIENCE, 400, "invalid_grant")
        require(claims["jti"] not in self._used_ids, 400, "invalid_grant")
        self._used_ids.add(claims["jti"])
        token = secrets.token_urlsafe()
        self.tokens[token] = claims["sub"], form["scope"]
        return 200, {"access_token": token, "token_type": "Bearer", "expires_in": 3600}, []

    def _members(self, call):
        course = self.courses[call.parts[0]]
        require("limit" in call.query or "Bookmark" in call.query, 400, "no limit")
        # Its capitals are lost if the address of the next page is not followed as it stands.
        start = int(call.query.get("Bookmark", "From0").removeprefix("From"))
        end = start + PAGE_SIZE
        here = f"{self.url}/{course.id}/members"
        following = f', <{here}?Bookmark=From{end}>; rel="next"' if course.members[end:] else ""
        links = [("Link", f'<{here}>; rel="first"{following}')]
        return 200, {"members": course.members[start:end]}, links

    def _columns(self, call):
        if call.body:
            return 201, self._add_column(call.parts[0], json.loads(call.body)), []
        return 200, [each for each in self.columns.values() if each["course"] == call.parts[0]], []

    def _scores(self, call):
        require(call.query == {"type_id": "1"}, 404, "no such address")
        score = json.loads(call.body) | {"column": call.parts[1]}
        members = self.courses[call.parts[0]].members
        is_student = any(
            each["user_id"] == score["userId"] and LEARNER in each["roles"] for each in members
        )
        require(is_student, 422, "User not found in course or is not a student")
        require(score["scoreMaximum"] > 0, 422, "no maximum")
        progress = score["activityProgress"], score["gradingProgress"]
        require(progress == ("Completed", "FullyGraded"), 422, "that would clear the grade")
        if last := self._latest(call.parts[1], score["userId"]):
            require(_second_of(score) > _second_of(last), 409, "a later score is here")
        self.scores.append(score)
        return 200, {}, []

    def _latest(self, column, subject):
        own = [
            each for each in self.scores if (each["column"], each["userId"]) == (column, subject)
        ]
        return own[-1] if own else None

    def _results(self, call):
        score = self._latest(call.parts[1], call.query["user_id"])
        if score is None:
            return 200, [], []
        # Out of 10, as a teacher may have set the column.
        result = {"userId": score["userId"], "resultScore": score["scoreGiven"] / 10}
        return 200, [result | {"resultMaximum": 10}], []

    @property
    def gradebook(self):
        """Every score that it took, in order."""
        return [(each["userId"], each["scoreGiven"]) for each in self.scores]


def _second_of(score):
    return int(datetime.fromisoformat(score["timestamp"]).timestamp())


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        platform, address = self.server.platform, urlsplit(self.path)
        self.parts = address.path.strip("/").split("/")
        self.name, self.query = self.parts[-1], dict(parse_qsl(address.query))
        self.body = self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()
        self.bearer = self.headers.get("Authorization", "").removeprefix("Bearer ")
        platform.calls.append(self.name)
        try:
            answer = platform.faults.get(self.name, platform.answer)(self)
        except Refusal as refusal:
            answer = refusal.status, {"error": refusal.reason}, []
        # With no answer, the connection is simply closed.
        if answer:
            self._reply(*answer)

    do_POST = do_GET

    def _reply(self, status, content, headers):
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write((content if isinstance(content, str) else json.dumps(content)).encode())

    def log_message(self, *arguments):
        pass
