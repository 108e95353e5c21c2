"""The made-up school of `serve --demo`."""
