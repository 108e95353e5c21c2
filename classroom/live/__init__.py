"""Students' sockets, and the news that reaches them. docs/protocol.md has the messages."""
