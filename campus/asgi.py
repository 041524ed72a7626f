import os
import warnings

import django
from django.conf import settings
from django.db.backends.signals import connection_created

from campus.environment import SERVING
from campus.serving.pool import replace_if_dead
from campus.serving.supervisor import stop_with_supervisor
from spaces.runtime.garbage_collection import collecting_rarely

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campus.settings")
if not settings.configured:
    os.environ[SERVING] = "1"

# WhiteNoise reads static files synchronously. They are small, and Django would say so for each worker.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

with collecting_rarely():
    django.setup(set_prefix=False)
    connection_created.connect(replace_if_dead)
    stop_with_supervisor()

    # These import models, so Django is set up first.
    from assistant.mcp.endpoint import with_mcp
    from campus.serving.handler import LaneHandler
    from campus.serving.lifespan import with_background_work
    from campus.serving.warming import warmed

application = warmed(with_background_work(with_mcp(LaneHandler())))
