"""Networks that fail in the ways that schools' do."""


def refuse_sockets(page):
    page.route_web_socket("**/ws/**", lambda socket: socket.close(code=1011))


class BlackHole:
    """While open, it swallows a page's traffic both ways, and closes nothing."""

    def __init__(self, page):
        self.is_open = False
        self.swallowed = []
        self._polls = []
        self._sockets = []
        page.route_web_socket("**/ws/**", self._relay_socket)
        page.route("**/play/poll/", self._relay_poll)

    def open(self):
        self.is_open = True
        # The server holds a poll in case there is news, and its answer would get through.
        for poll in self._polls:
            poll.response()

    def cut(self):
        """The network is back, without the sockets that it had."""
        self.is_open = False
        while self._sockets:
            self._sockets.pop().close()

    def _relay_poll(self, route):
        if not self.is_open:
            self._polls.append(route.request)
            route.continue_()

    def _relay_socket(self, page_side):
        server_side = page_side.connect_to_server()
        page_side.on_message(lambda text: self.is_open or server_side.send(text))
        server_side.on_message(
            lambda text: self.swallowed.append(text) if self.is_open else page_side.send(text)
        )
        self._sockets.append(page_side)
