import time


class FakeClock:
    """A clock for the services that stands still until a test moves it."""

    def __init__(self):
        self.now = time.time()

    def time(self):
        return self.now

    monotonic = time


def pass_time(client, seconds):
    """Moves a test server's clock on, as if it had been serving all the while."""
    services = client.app.state.runtime.services

    async def advance():
        # Both change at once, or the server would take the jump for an outage.
        services.context.clock.now += seconds
        services._outages._checked_at += seconds

    client.portal.call(advance)
