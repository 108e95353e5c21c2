"""The real web server inside the test's process, so that a test can also reach the database."""

import threading
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosedError

from classroom.server.web import listen, web_server
from clients.student import Student
from clients.waiting import wait_until


class Site:
    def __init__(self, url):
        self.url = url
        self.sockets = []
        self.devices = {}

    def sign_in(self, session, student):
        device = Student(self.url)
        device.join(session.join_code, student.login_code)
        return device

    def connect(self, device):
        """An open socket that has had its first message."""
        self.sockets.append(device.connect())
        self.sockets[-1].receive()
        return self.sockets[-1]

    def sit_down(self, table):
        """A new socket for each student at a table, by seat, always on that student's device."""
        session = table.in_session.class_session
        students = [seat.student for seat in table.seats.order_by("number")]
        for student in students:
            if student not in self.devices:
                self.devices[student] = self.sign_in(session, student)
        return [self.connect(self.devices[student]) for student in students]


def closes_as_signed_out(socket):
    with pytest.raises(ConnectionClosedError, match="4401"):
        socket.wait_for(lambda latest: False)
    return True


@contextmanager
def running_site():
    server = web_server()
    with listen("127.0.0.1", 0) as listener:
        site = Site(f"http://127.0.0.1:{listener.getsockname()[1]}")
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            wait_until(lambda: server.started, "the site")
            yield site
        finally:
            for each in site.sockets:
                each.close()
            server.should_exit = True
            thread.join()


@pytest.fixture
def site(transactional_db):
    with running_site() as running:
        yield running
