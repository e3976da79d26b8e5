"""The server with seeded luck: python -m tests.support.seeded_server DATABASE PORT"""

import sys
from random import Random

from haru_ichiban.server.app import create_app, run
from haru_ichiban.server.listening import listen
from haru_ichiban.server.settings import Settings

with listen("127.0.0.1", int(sys.argv[2])) as listener:
    app = create_app(Settings(f"sqlite:///{sys.argv[1]}"), Random(1))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    run(app, listener)
