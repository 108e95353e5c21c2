"""A strict OpenID Connect provider on loopback, which a test can make misbehave."""

import hashlib
import json
import secrets
import threading
import time
from base64 import b64encode, urlsafe_b64encode
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

CLIENT_ID = "sumsleuth-client"
CLIENT_SECRET = "a-secret-that-only-two-servers-know"
DOMAIN = "school.example"
TENANT = "11111111-2222-3333-4444-555555555555"


@cache
def key(name):
    return RSAKey.generate_key(2048, {"kid": name})


def signed(claims, signing_key, kid, algorithm="RS256"):
    return jwt.encode({"alg": algorithm, "kid": kid}, claims, signing_key)


class Provider:
    def __init__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.provider = self
        self.url = self.issuer = f"http://127.0.0.1:{self._server.server_port}"
        self._thread = threading.Thread(target=self._server.serve_forever, args=[0.002])
        self._thread.start()
        self._grants = {}
        self.stopping = threading.Event()
        # What it was asked.
        self.authorizations, self.calls = [], []
        # Changes to what it says. A claim that is None is left out.
        self.claims, self.discovery = {}, {}
        self.key_name = "first"
        self.sign = lambda claims: signed(claims, key(self.key_name), self.key_name)
        # By the last part of a path: a function that answers in its place.
        self.faults = {}

    def stop(self):
        self.stopping.set()
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()

    def authorize(self, url, subject):
        """Somebody signs in at that address. Gives the one to which they are sent back."""
        assert url.startswith(f"{self.url}/authorize?")
        asked = dict(parse_qsl(urlsplit(url).query))
        assert (asked["client_id"], asked["response_type"]) == (CLIENT_ID, "code")
        assert asked["code_challenge_method"] == "S256"
        assert "openid" in asked["scope"].split()
        assert CLIENT_SECRET not in url
        self.authorizations.append(asked)
        code = secrets.token_urlsafe()
        self._grants[code] = asked, subject
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def answer(self, name, form, authorization):
        if name == "token":
            return self._token(form, authorization)
        if name == "keys":
            return 200, {"keys": [key(self.key_name).as_dict(private=False)]}
        return 200, self._discovery()

    def _discovery(self):
        return {
            "issuer": self.issuer,
            "authorization_endpoint": f"{self.url}/authorize",
            "token_endpoint": f"{self.url}/token",
            "jwks_uri": f"{self.url}/keys",
            "id_token_signing_alg_values_supported": ["RS256"],
            "token_endpoint_auth_methods_supported": ["client_secret_basic"],
        } | self.discovery

    def _token(self, form, authorization):
        if "client_secret_basic" in self._discovery()["token_endpoint_auth_methods_supported"]:
            expected = b64encode(f"{CLIENT_ID}:{CLIENT_SECRET}".encode()).decode()
            is_client = authorization == f"Basic {expected}"
        else:
            is_client = form.get("client_secret") == CLIENT_SECRET
        if not is_client:
            return 401, {"error": "invalid_client"}
        asked, subject = self._grants.pop(form["code"], ({}, None))
        digest = hashlib.sha256(form["code_verifier"].encode()).digest()
        proof = form["redirect_uri"], urlsafe_b64encode(digest).decode().rstrip("=")
        if proof != (asked.get("redirect_uri"), asked.get("code_challenge")):
            return 400, {"error": "invalid_grant"}
        now = int(time.time())
        claims = {
            "iss": self.issuer,
            "sub": subject,
            "aud": CLIENT_ID,
            "iat": now,
            "exp": now + 300,
            "nonce": asked["nonce"],
            "auth_time": now if "max_age" in asked else None,
            "email": f"{subject}@{DOMAIN}",
            "hd": DOMAIN,
            "tid": TENANT,
        } | self.claims
        token = self.sign({name: value for name, value in claims.items() if value is not None})
        return 200, {"access_token": "unused", "token_type": "Bearer", "id_token": token}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, name = self.server.provider, self.path.rpartition("/")[2]
        provider.calls.append(name)
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()))
        if name in provider.faults:
            provider.faults[name](self)
        else:
            status, content = provider.answer(name, form, self.headers["Authorization"])
            self.reply(status, json.dumps(content).encode())

    do_POST = do_GET

    def reply(self, status, body, headers=()):
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass
