"""Signing in with the school's account, by OpenID Connect. docs/sign-in.md describes it."""
